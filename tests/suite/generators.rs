//! Users name inputs by seed, so these bytes may never change.

use gridjump::{MonkeyMapGenerator, Net, WarehouseGenerator};

#[test]
fn seeds_give_the_committed_full_size_inputs() {
    for seed in [1, 2] {
        let committed =
            |puzzle| std::fs::read_to_string(format!("inputs/generated/{puzzle}-{seed:06}.txt")).unwrap();
        assert_eq!(WarehouseGenerator::default().generate(seed).unwrap(), committed("warehouse"));
        assert_eq!(MonkeyMapGenerator::default().generate(seed).unwrap(), committed("monkey-map"));
    }
}

#[test]
fn shape_options_give_the_same_bytes_as_ever() {
    let warehouse = WarehouseGenerator::default().width(11).height(6).walls(0.2).boxes(0.3).moves(30);
    let cube = MonkeyMapGenerator::default().side(3).random_net().walls(0.25).moves(8).max_count(1000);
    let nets: Vec<String> = Net::all().enumerate().map(|(number, net)| format!("{number} {net}")).collect();
    let texts = [warehouse.generate(u64::MAX).unwrap(), cube.generate(u64::MAX).unwrap(), nets.join("\n")];
    insta::assert_snapshot!(texts.join("\n"));
}

#[test]
fn default_inputs_have_the_statistics_of_real_ones() {
    let share = |text: &str, glyph, of: usize| text.matches(glyph).count() as f64 / of as f64;
    let warehouses: String =
        (0..20).map(|seed| WarehouseGenerator::default().generate(seed).unwrap()).collect();
    let inner_cells = 20 * 48 * 48;
    assert!((share(&warehouses, 'O', inner_cells) - 0.26).abs() < 0.01);
    assert!((share(&warehouses, '#', inner_cells) - 196.0 / 2304.0 - 0.08).abs() < 0.01);
    assert!("<>^v".chars().all(|arrow| (share(&warehouses, arrow, 20 * 20_000) - 0.25).abs() < 0.01));

    let cube = MonkeyMapGenerator::default().generate(0).unwrap();
    assert!((share(&cube, '#', 15_000) - 0.1).abs() < 0.01);
    let counts: Vec<u64> =
        cube.lines().last().unwrap().split(['L', 'R']).map(|count| count.parse().unwrap()).collect();
    assert_eq!((counts.len(), counts.iter().min(), counts.iter().max()), (2001, Some(&1), Some(&50)));
}

#[test]
fn absurd_shapes_are_refused() {
    let (warehouse, cube) = (WarehouseGenerator::default(), MonkeyMapGenerator::default());
    for shape in [
        warehouse.width(2),
        warehouse.width(usize::MAX).height(usize::MAX),
        warehouse.moves(0),
        warehouse.moves(usize::MAX),
        warehouse.walls(f64::NAN),
        warehouse.boxes(-0.1),
        warehouse.walls(0.6).boxes(0.6),
    ] {
        assert!(shape.generate(0).is_err(), "{shape:?}");
    }
    for shape in [
        cube.side(0),
        cube.side(usize::MAX),
        cube.side(2400),
        cube.max_count(0),
        cube.moves(usize::MAX),
        cube.walls(1.5),
    ] {
        assert!(shape.generate(0).is_err(), "{shape:?}");
    }
}
