//! Every file that a command writes is whole or absent.

use std::os::unix::fs::{PermissionsExt, symlink};

use super::*;

const GENERATED: &str = "warehouse-000000.txt";
const WRITERS: [(&str, &str); 2] =
    [("gen warehouse --out . --force", GENERATED), ("show in/w.txt -o board.svg", "board.svg")];

fn names(folder: &TempDir) -> Vec<String> {
    let entries =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    entries.filter(|name| name != "in").collect()
}

#[test]
fn a_failed_write_leaves_no_file_and_spares_the_earlier_one() {
    for (command, name) in WRITERS.into_iter().chain([("gen warehouse --out .", GENERATED)]) {
        let folder = folder_with(&[("in/w.txt", WAREHOUSE)]);
        let cut_off = || shell_in(&folder, &format!("trap '' XFSZ; ulimit -f 1; gridjump {command}")).code(1);
        assert_says(&cut_off(), "File too large");
        assert_eq!(names(&folder), [""; 0]);
        fs::write(folder.path().join(name), "good").unwrap();
        cut_off();
        assert_eq!(names(&folder), [name]);
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "good");
    }
}

#[test]
fn replacing_keeps_the_mode_and_follows_a_link() {
    for (command, name) in WRITERS {
        let folder = folder_with(&[("in/w.txt", WAREHOUSE)]);
        let (link, target) = (folder.path().join(name), folder.path().join("in/target"));
        symlink("in/target", &link).unwrap();
        run_in(&folder, command).success();
        let written = fs::read(&target).unwrap();

        fs::write(&target, "earlier").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        run_in(&folder, command).success();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), written);
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}

#[test]
fn a_standard_stream_is_written_to_even_when_it_is_a_file() {
    let input = gridjump::WarehouseGenerator::default().generate(0).unwrap();
    for (stream, redirection) in [("stdout", ">>"), ("stdout", "| cat >>"), ("fd/3", "3>>")] {
        let folder = folder_with(&[("log", "before\n")]);
        symlink(format!("/dev/{stream}"), folder.path().join(GENERATED)).unwrap();
        shell_in(&folder, &format!("gridjump gen warehouse --out . --force {redirection} log")).success();
        assert_eq!(fs::read_to_string(folder.path().join("log")).unwrap(), format!("before\n{input}"));
    }
}
