//! Drawing, through the library. Pictures are read back with decoders and compared with the text.

use gridjump::render::Text;
use gridjump::{Options, Part, Replay};

const SMALL: &str = "#######\n#...#.#\n#.....#\n#..OO@#\n#..O..#\n#.....#\n#######\n\n<vv<<^^<<^^\n";

fn start(input: &str, part: Part) -> Replay {
    Replay::new(input, Options::default().flat(true).part(part)).unwrap()
}

#[test]
fn a_rectangle_of_text_stops_where_the_board_does() {
    let replay = start(SMALL, Part::One);
    assert_eq!(Text::new(&replay).within(3..5, 3..99).to_string(), "OO@#\nO..#\n");
    assert_eq!(Text::new(&replay).within(50..99, 0..7).to_string(), "");
    assert_eq!(Text::new(&replay).within(0..1, 50..99).to_string(), "\n");
}

#[cfg(feature = "pictures")]
mod pictures {
    use std::collections::BTreeSet;

    use gridjump::{Cell, ErrorKind, MonkeyMapGenerator, Position, WarehouseGenerator, render};
    use roxmltree::{Document, Node};

    use super::*;

    const MONKEY_MAP: &str = include_str!("../../inputs/examples/monkey-map.txt");
    const PAPER: u32 = 0xffffff;
    const FLOOR: u32 = 0xf1eee7;
    const VISITED: u32 = 0xbfe0f5;
    const WALL: u32 = 0x414b5a;
    const BOX: u32 = 0xeab258;
    const HERE: u32 = 0xe0242f;

    fn finished(input: &str, part: Part) -> Replay {
        let mut replay = start(input, part);
        replay.advance_to(usize::MAX);
        replay
    }

    /// The `(row, column)` of each cell that is `wanted`.
    fn places(replay: &Replay, wanted: impl Fn(Position) -> bool) -> BTreeSet<(usize, usize)> {
        let all = (0..replay.height()).flat_map(|row| (0..replay.width()).map(move |column| (row, column)));
        all.filter(|&(row, column)| wanted(Position { row, column })).collect()
    }

    fn group<'a>(svg: &'a Document, class: &str) -> Node<'a, 'a> {
        svg.descendants().find(|node| node.attribute("class") == Some(class)).unwrap()
    }

    /// The board's paths whose `fill` or `stroke` is `colour`.
    fn paths<'a>(svg: &'a Document, paint: &str, colour: u32) -> impl Iterator<Item = &'a str> {
        let colour = format!("#{colour:06x}");
        let layers = group(svg, "board").children().filter(move |g| g.attribute(paint) == Some(&colour));
        layers.flat_map(|layer| layer.children()).filter_map(|path| path.attribute("d"))
    }

    fn numbers(command: &str) -> Vec<f64> {
        command.split([' ', 'h', 'v', 'm', 'z']).filter_map(|number| number.parse().ok()).collect()
    }

    /// The cells that lines of this colour cover.
    fn squares(svg: &Document, colour: u32) -> BTreeSet<(usize, usize)> {
        let mut covered = BTreeSet::new();
        for path in paths(svg, "stroke", colour) {
            let (mut x, mut y) = (0.0, 0.0);
            for line in path[1..].split('m') {
                let [across, down, length] = numbers(line)[..] else { panic!("{line}") };
                (x, y) = (x + across + length, y + down);
                covered.extend(((x - length) as usize..x as usize).map(|column| (y as usize, column)));
            }
        }
        covered
    }

    #[test]
    fn a_warehouse_svg_has_each_wall_box_and_visited_cell_in_its_place() {
        for (part, box_width) in [(Part::One, 0.76), (Part::Two, 1.76)] {
            let replay = finished(SMALL, part);
            let text = render::svg(&replay, "small").unwrap();
            let svg = Document::parse(&text).unwrap();
            assert_eq!(squares(&svg, WALL), places(&replay, |at| replay.glyph(at) == '#'));
            assert_eq!(
                squares(&svg, VISITED),
                places(&replay, |at| replay.visited(at) && ".@".contains(replay.glyph(at)))
            );
            let boxes = paths(&svg, "fill", BOX).flat_map(|path| path[1..].split('M')).map(numbers);
            let corners = boxes.map(|outline| {
                assert_eq!(outline[4], box_width);
                (outline[1] as usize, outline[0] as usize)
            });
            assert_eq!(
                corners.collect::<BTreeSet<_>>(),
                places(&replay, |at| "O[".contains(replay.glyph(at)))
            );
            let Position { row, column } = replay.location();
            assert!(text.contains(&format!("translate({column}.5 {row}.5)")));
            assert!(text.contains(&format!("part {part}, step 11 of 11, score {}", replay.score())));
        }
    }

    #[test]
    fn rows_and_columns_are_numbered_as_the_answer_counts_them() {
        let cube = MonkeyMapGenerator::default().generate(1).unwrap();
        let strip = format!("{}#\n\n1", ".#.".repeat(333));
        for (replay, first, last_row, last_column) in [
            (start(SMALL, Part::Two), 0.0, 6.0, 13.0),
            (start(MONKEY_MAP, Part::One), 1.0, 12.0, 16.0),
            (start(&cube, Part::Two), 1.0, 200.0, 150.0),
            (start(&strip, Part::One), 1.0, 1.0, 1000.0),
        ] {
            let text = render::svg(&replay, "").unwrap();
            let svg = Document::parse(&text).unwrap();
            let scale = group(&svg, "board").attribute("transform").unwrap();
            let cell: f64 = scale.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap();
            for (ruler, axis, last) in [("rows", "y", last_row), ("columns", "x", last_column)] {
                let read =
                    |label: Node| [label.text(), label.attribute(axis)].map(|n| n.unwrap().parse().unwrap());
                let labels: Vec<[f64; 2]> =
                    group(&svg, ruler).children().filter(Node::is_element).map(read).collect();
                assert_eq!(labels.last().unwrap()[0], last);
                assert!(labels.iter().all(|[number, at]| *at == (number - first + 0.5) * cell), "{labels:?}");
                assert!(labels.windows(2).all(|pair| pair[1][1] - pair[0][1] >= 20.0), "{labels:?}");
            }
        }
    }

    #[test]
    fn a_large_board_that_is_mostly_bare_is_cropped() {
        let read = |svg: &Document, ruler| -> Vec<usize> {
            group(svg, ruler).children().filter_map(|label| label.text()?.parse().ok()).collect()
        };
        // The robot starts at row 24, column 24, and ends one down and two to the right.
        let bare = WarehouseGenerator::default().walls(0.0).boxes(0.0).generate(0).unwrap();
        let input = crate::strategies::with_path(&bare.replace("@.", "@O"), ">>v");
        let text = render::svg(&finished(&input, Part::One), "").unwrap();
        let svg = Document::parse(&text).unwrap();
        assert_eq!((read(&svg, "rows"), read(&svg, "columns")), ((21..=28).collect(), (21..=30).collect()));
        assert_eq!(squares(&svg, VISITED), [(3, 3), (3, 4), (3, 5), (4, 5)].into());
        assert!(
            text.contains("(cropped)") && text.contains("M6 3m.12") && text.contains("translate(5.5 4.5)")
        );

        // The walker stays in the corner between the edges A and B.
        let bare = MonkeyMapGenerator::default().walls(0.0).generate(0).unwrap();
        let text =
            render::svg(&finished(&crate::strategies::with_path(&bare, "4R2"), Part::Two), "").unwrap();
        let svg = Document::parse(&text).unwrap();
        assert_eq!((read(&svg, "rows"), read(&svg, "columns")), ((1..=6).collect(), (48..=58).collect()));
        let letters: String = ('A'..='G').filter(|letter| text.contains(&format!(">{letter}<"))).collect();
        assert_eq!(letters, "AB");
    }

    #[test]
    fn the_faces_of_a_cube_are_outlined_where_they_lie_despite_a_left_margin() {
        let (map, path) = MONKEY_MAP.split_once("\n\n").unwrap();
        for margin in 0..5 {
            let indented: String = map.lines().map(|row| format!("{:margin$}{row}\n", "")).collect();
            let text = render::svg(&start(&format!("{indented}\n{path}"), Part::Two), "").unwrap();
            let svg = Document::parse(&text).unwrap();
            let outlines = group(&svg, "board").children().find_map(|node| node.attribute("d")).unwrap();
            let drawn: BTreeSet<_> = outlines.split('M').skip(1).map(str::to_owned).collect();
            let expected = [(8, 0), (0, 4), (4, 4), (8, 4), (8, 8), (12, 8)].map(|(column, top)| {
                let (left, right, bottom) = (margin + column, margin + column + 4, top + 4);
                format!("{left} {top}L{right} {top}L{right} {bottom}L{left} {bottom}L{left} {top}")
            });
            assert_eq!(drawn, expected.into(), "margin {margin}");
        }
    }

    #[test]
    fn a_page_without_a_title_still_names_its_tab() {
        assert!(render::html(&start(SMALL, Part::One), "").unwrap().contains("<title>gridjump</title>"));
    }

    /// By default libxml2, which rsvg-convert reads with, takes no more than ten million bytes at once.
    #[test]
    fn the_svg_of_the_largest_and_busiest_board_stays_within_what_readers_take() {
        let dense = WarehouseGenerator::default().width(1000).height(1000).walls(0.33).boxes(0.33);
        let walked = format!("{}\n{}", format!("{}\n", ".".repeat(1000)).repeat(1000), "999R1L".repeat(1000));
        for (input, colour, glyphs) in [(dense.generate(1).unwrap(), BOX, "O"), (walked, VISITED, ">v")] {
            let replay = finished(&input, Part::One);
            let text = render::svg(&replay, "").unwrap();
            assert!(text.len() < 10_000_000, "{} bytes", text.len());
            let svg = Document::parse(&text).unwrap();
            assert!(svg.descendants().count() < 20_000);
            let expected = places(&replay, |at| at != replay.location() && glyphs.contains(replay.glyph(at)));
            assert!(expected.len() > 300_000 && squares(&svg, colour) == expected);
        }
    }

    #[test]
    fn any_title_stays_text() {
        let text = render::svg(&start(SMALL, Part::One), "</title>&é\0\x1b[1m\u{ffff}").unwrap();
        let svg = Document::parse(&text).unwrap();
        let title = svg.descendants().find(|node| node.has_tag_name("title")).unwrap();
        assert_eq!(title.text(), Some(r"</title>&é\0\u{1b}[1m\u{ffff}"));
    }

    #[test]
    fn a_board_beyond_the_limit_is_refused() {
        let replay = start(&format!("{}\n1", ".\n".repeat(1001)), Part::One);
        assert_eq!(render::svg(&replay, "").unwrap_err().kind(), ErrorKind::TooLarge);
        assert_eq!(render::gif(&replay, 1).unwrap_err().kind(), ErrorKind::TooLarge);
    }

    /// Calls `check` with the rows of pixels on the screen after each frame, and returns their count.
    fn play(gif: &[u8], mut check: impl FnMut(usize, &[Vec<u32>])) -> usize {
        let mut options = gif::DecodeOptions::new();
        options.check_frame_consistency(true);
        let mut decoder = options.read_info(gif).unwrap();
        let palette = decoder.global_palette().unwrap().as_chunks().0.to_vec();
        let mut screen = vec![vec![0; decoder.width().into()]; decoder.height().into()];
        let mut frames = 0;
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            assert!(frame.width > 0 && frame.height > 0, "frame {frames} is empty");
            for (line, row) in frame.buffer.chunks(frame.width.into()).zip(&mut screen[frame.top.into()..]) {
                for (&index, pixel) in line.iter().zip(&mut row[frame.left.into()..]) {
                    if Some(index) != frame.transparent {
                        let [red, green, blue] = palette[usize::from(index)];
                        *pixel = u32::from_be_bytes([0, red, green, blue]);
                    }
                }
            }
            check(frames, &screen);
            frames += 1;
        }
        frames
    }

    #[test]
    fn each_frame_of_a_gif_shows_the_board_after_its_step() {
        const MARGIN: usize = 12;
        const CELL: usize = 24;
        for (input, part) in [(SMALL, Part::One), (SMALL, Part::Two), (MONKEY_MAP, Part::One)] {
            let mut replay = start(input, part);
            replay.advance_to(2);
            let (gif, steps) = (render::gif(&replay, usize::MAX).unwrap(), replay.len());
            let frames = play(&gif, |frame, screen| {
                replay.advance_to(2 + frame);
                for (row, column) in places(&replay, |_| true) {
                    let at = Position { row, column };
                    let expected = match replay.cell(at) {
                        _ if at == replay.location() => HERE,
                        Cell::Blank => PAPER,
                        Cell::Wall => WALL,
                        Cell::Box | Cell::LeftHalf | Cell::RightHalf => BOX,
                        _ if replay.visited(at) => VISITED,
                        _ => FLOOR,
                    };
                    // Inside a box's rim and the robot's disc, and clear of any arrow.
                    let pixel = screen[MARGIN + row * CELL + 4][MARGIN + column * CELL + 4];
                    assert_eq!(pixel, expected, "frame {frame}, {at:?} of\n{replay}");
                }
            });
            assert_eq!(frames, steps + 1);
        }
    }

    /// Here the progress bar has fewer pixels than the run has frames, and many steps change nothing.
    #[test]
    fn a_frame_in_which_nothing_changes_is_not_empty() {
        for size in [3, 6] {
            let input =
                WarehouseGenerator::default().width(size).height(size).moves(300).generate(1).unwrap();
            assert_eq!(play(&render::gif(&start(&input, Part::One), 300).unwrap(), |_, _| {}), 201);
        }
        assert_eq!(play(&render::gif(&start(SMALL, Part::One), 0).unwrap(), |_, _| {}), 1);
    }
}
