//! Files as other systems save them give the same level, and damaged ones never panic.

use wits::Rng;
use wits::navigate::MeshSettings;
use wits_levels::{parse_obj, parse_queries};

use crate::gltf;
use crate::in_memory::{CAMP, KEEP_JSON, KEEP_TMX, ROOM, YARD, read};

const SAMPLES: [&str; 5] = [YARD, ROOM, KEEP_TMX, KEEP_JSON, CAMP];

#[test]
fn encodings_line_ends_and_trailing_blanks_change_nothing() {
    for sample in SAMPLES {
        let typed = format!("\u{feff}{}", sample.replace('\n', " \t\r\n").trim_end());
        let wide: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let clean = read(sample).unwrap();
        assert_eq!(read(typed).unwrap(), clean);
        assert_eq!(read(wide).unwrap(), clean);
    }
}

/// Swaps a number or a word for an awkward one, which mostly keeps the syntax whole, or cuts,
/// copies or overwrites a stretch.
fn damage(text: &mut Vec<u8>, rng: &mut Rng) {
    const AWKWARD: [&str; 16] = [
        "0",
        "1",
        "-1",
        "-7",
        "0.5",
        "300",
        "1e9",
        "-1e9",
        "1e-30",
        "1e999",
        "4294967295",
        "null",
        "[]",
        "{}",
        "é",
        "",
    ];
    let at = rng.below(text.len().max(1));
    let end = (at + rng.below(30)).min(text.len());
    let (range, new) = match rng.below(8) {
        0 => (at..end, Vec::new()),
        1 => (at..at, text[at..end].to_vec()),
        2 => (at..(at + 1).min(end), vec![rng.bits() as u8]),
        kind => {
            let class = if kind == 3 { u8::is_ascii_alphabetic } else { u8::is_ascii_digit };
            let start = at + text[at..].iter().take_while(|byte| !class(byte)).count();
            let end = start + text[start..].iter().take_while(|byte| class(byte)).count();
            (start..end, AWKWARD[rng.below(AWKWARD.len())].into())
        }
    };
    text.splice(range, new);
}

#[test]
fn a_damaged_file_loads_with_finite_objects_or_is_refused_on_one_of_its_lines() {
    let infinite =
        KEEP_TMX.replace("infinite=\"0", "infinite=\"1").replace("orthogonal", "isometric");
    for (seed, sample) in (0..).zip(SAMPLES.into_iter().chain([&*infinite])) {
        let mut rng = Rng::new(seed);
        let mut loaded = 0;
        for _ in 0..1500 {
            let mut text = sample.as_bytes().to_vec();
            (0..=rng.below(3)).for_each(|_| damage(&mut text, &mut rng));
            let shown = String::from_utf8_lossy(&text);
            let lines = 1..=shown.split(['\n', '\r']).count();
            match read(&text) {
                Ok(map) => {
                    loaded += 1;
                    let mut points =
                        map.objects.iter().flat_map(|o| o.points.iter().chain([&o.position]));
                    assert!(points.all(|point| point.is_finite()), "{shown}");
                }
                Err(error) => {
                    assert!(lines.contains(&error.line().unwrap_or(1)), "{error}\n{shown}")
                }
            }
        }
        assert!((20..1480).contains(&loaded), "{loaded} damaged copies of sample {seed} loaded");
    }
}

#[test]
fn damaged_queries_are_finite_or_refused() {
    let mut rng = Rng::new(1);
    for _ in 0..3000 {
        let mut text =
            b"version 1\n0\ta.map\t9\t9\t1\t2\t3\t4\t2.5\n0 a.map 9 9 5 6 7 8 3\n".to_vec();
        damage(&mut text, &mut rng);
        for query in parse_queries("a.scen", &String::from_utf8_lossy(&text)).unwrap_or_default() {
            assert!(query.start.is_finite() && query.goal.is_finite() && query.length.is_finite());
        }
    }
}

#[test]
fn a_damaged_model_has_finite_corners_or_is_refused() {
    let (mut rng, mut loaded) = (Rng::new(2), 0);
    for _ in 0..3000 {
        let mut text =
            b"v 0 0 0\nv 0 0 9\nv 3 1 3\nv 9 0 0\nf 1/1 2//1 3 4\nf -1 -2 \\\n -3\n".to_vec();
        (0..=rng.below(3)).for_each(|_| damage(&mut text, &mut rng));
        let Ok(model) = parse_obj("a.obj", &String::from_utf8_lossy(&text)) else { continue };
        let mut corners = model.triangles.iter().flatten();
        assert!(corners.all(|corner| model.vertices[*corner as usize].is_finite()));
        loaded += 1;
    }
    assert!((100..2900).contains(&loaded), "{loaded} loaded");
}

#[test]
fn a_damaged_gltf_file_gives_a_usable_model_or_is_refused() {
    let (json_length, rest) =
        (u32::from_le_bytes(*gltf::YARD[12..].first_chunk().unwrap()), &gltf::YARD[20..]);
    let (json, chunk) = rest.split_at(json_length as usize);
    let (mut rng, mut loaded) = (Rng::new(3), 0);
    for round in 0..4000 {
        let mut parts = [json.to_vec(), chunk.to_vec()];
        (0..=rng.below(2)).for_each(|_| damage(&mut parts[usize::from(round % 8 == 0)], &mut rng));
        let lengths = [20 + parts[0].len() + parts[1].len(), parts[0].len()];
        let [whole, first] = lengths.map(|length| (length as u32).to_le_bytes());
        let file = [&gltf::YARD[..8], &whole, &first, b"JSON", &parts[0], &parts[1]].concat();
        let Ok(model) = gltf::read(&file) else { continue };
        assert!(model.geometry().is_ok() && model.objects.iter().all(|it| it.place().is_finite()));
        loaded += 1;
        if loaded % 40 == 0 && model.vertices.iter().all(|at| at.length() < 50.0) {
            _ = model.navmesh(&MeshSettings::new(0.3));
        }
    }
    assert!((400..3600).contains(&loaded), "{loaded} loaded");
}

#[test]
fn a_name_in_latin_1_is_refused_on_its_line() {
    let error = read(b"G\nlegend:\nG = object guard name=Ren\xe9\n").unwrap_err();
    assert!(error.message().starts_with("line 3 is not UTF-8"), "{error}");
}
