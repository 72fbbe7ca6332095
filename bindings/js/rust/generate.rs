//! The generators. A setting that is left out keeps its default.

use gridjump::{MonkeyMapGenerator, Net, WarehouseGenerator};
use wasm_bindgen::prelude::*;

use crate::js_error;

#[wasm_bindgen(js_name = generateWarehouse)]
pub fn warehouse(
    seed: u64,
    width: Option<usize>,
    height: Option<usize>,
    walls: Option<f64>,
    boxes: Option<f64>,
    moves: Option<usize>,
) -> Result<String, JsValue> {
    let mut shape = WarehouseGenerator::default();
    set(&mut shape, WarehouseGenerator::width, width);
    set(&mut shape, WarehouseGenerator::height, height);
    set(&mut shape, WarehouseGenerator::walls, walls);
    set(&mut shape, WarehouseGenerator::boxes, boxes);
    set(&mut shape, WarehouseGenerator::moves, moves);
    shape.generate(seed).map_err(js_error)
}

#[wasm_bindgen(js_name = generateMonkeyMap)]
pub fn monkey_map(
    seed: u64,
    side: Option<usize>,
    net: Option<String>,
    walls: Option<f64>,
    moves: Option<usize>,
    max_count: Option<u64>,
) -> Result<String, JsValue> {
    let mut shape = match net.as_deref() {
        None => MonkeyMapGenerator::default(),
        Some("random") => MonkeyMapGenerator::default().random_net(),
        Some(rows) => MonkeyMapGenerator::default().net(rows.parse().map_err(js_error)?),
    };
    set(&mut shape, MonkeyMapGenerator::side, side);
    set(&mut shape, MonkeyMapGenerator::walls, walls);
    set(&mut shape, MonkeyMapGenerator::moves, moves);
    set(&mut shape, MonkeyMapGenerator::max_count, max_count);
    shape.generate(seed).map_err(js_error)
}

/// Every net as its rows, in the order that numbers them.
#[wasm_bindgen]
pub fn nets() -> Vec<String> {
    Net::all().map(|net| net.to_string()).collect()
}

fn set<Shape: Clone, Value>(shape: &mut Shape, setter: fn(Shape, Value) -> Shape, value: Option<Value>) {
    if let Some(value) = value {
        *shape = setter(shape.clone(), value);
    }
}
