use gridjump::{MonkeyMapGenerator, Net, WarehouseGenerator};

use super::*;

#[test]
fn options_reach_the_generators() {
    let warehouse = WarehouseGenerator::default().width(9).height(5).walls(0.1).boxes(0.5).moves(7);
    let run =
        gridjump("gen warehouse --seed 3 --width 9 --height 5 --walls 0.1 --boxes 0.5 --moves 7").assert();
    run.success().stdout(warehouse.generate(3).unwrap());

    let (cube, net) = (
        MonkeyMapGenerator::default().side(2).walls(0.3).moves(5).max_count(99),
        Net::all().nth(40).unwrap(),
    );
    for (name, shape) in
        [("40".into(), cube.net(net)), (net.to_string(), cube.net(net)), ("random".into(), cube.random_net())]
    {
        let run =
            gridjump(&format!("gen monkey-map --side 2 --walls 0.3 --moves 5 --max-count 99 --net {name}"))
                .assert();
        run.success().stdout(shape.generate(0).unwrap());
    }
}

#[test]
fn files_are_never_overwritten_unasked() {
    let folder = folder_with(&[("out/warehouse-000006.txt", "mine")]);
    let read = |seed| fs::read_to_string(folder.path().join(format!("out/warehouse-00000{seed}.txt"))).ok();
    assert_says(&run_in(&folder, "gen warehouse --seed 5 --count 2 --out out").code(1), "--force");
    assert_eq!((read(5), read(6)), (None, Some("mine".into())));
    run_in(&folder, "gen warehouse --seed 5 --count 2 --out out --force").success();
    assert_eq!(read(6), WarehouseGenerator::default().generate(6).ok());
}

#[test]
fn absurd_options_are_wrong_usage_and_write_nothing() {
    let folder = folder_with(&[]);
    for options in [
        "warehouse --size 100000 --out d",
        "warehouse --moves 99999999999",
        "warehouse --boxes nan",
        "warehouse --count 2",
        "warehouse --count 999999999 --out d",
        "warehouse --seed 18446744073709551615 --count 2 --out d",
        "monkey-map --side 18446744073709551615",
        "monkey-map --net 64",
        "monkey-map --net ######",
    ] {
        run_in(&folder, &format!("gen {options}")).code(2).stdout("");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn gen_writes_the_same_files_into_an_archive_every_time() {
    let (folder, options) = (folder_with(&[]), "gen monkey-map --seed 7 --count 3 --side 5");
    run_in(&folder, &format!("{options} --out .")).success();
    let archive = gridjump(options).arg("--tar").assert().success().stderr("").get_output().stdout.clone();
    let mut count = 0;
    for member in tar::Archive::new(&archive[..]).entries().unwrap().map(Result::unwrap) {
        let saved = fs::read_to_string(folder.path().join(member.path().unwrap())).unwrap();
        assert_eq!(std::io::read_to_string(member).unwrap(), saved);
        count += 1;
    }
    assert_eq!(count, 3);
    let mut hasher = fnv::FnvHasher::default();
    std::hash::Hasher::write(&mut hasher, &archive);
    assert_eq!(std::hash::Hasher::finish(&hasher), 552_666_520_762_599_668, "released bytes never change");
    for wrong in ["--out d", "--force", "--side 0"] {
        run_in(&folder, &format!("gen monkey-map --tar {wrong}")).code(2).stdout("");
    }
}

#[test]
fn any_number_of_threads_writes_the_same_bytes() {
    let archive = |threads| {
        let run =
            gridjump(&format!("gen warehouse --count 300 --tar --threads {threads}")).assert().success();
        run.get_output().stdout.clone()
    };
    let first = archive(1);
    assert!(archive(5) == first);
    let last = tar::Archive::new(&first[..])
        .entries()
        .unwrap()
        .map(|it| std::io::read_to_string(it.unwrap()))
        .last();
    assert_eq!(last.unwrap().unwrap(), WarehouseGenerator::default().generate(299).unwrap());
}
