//! `wits sweep`.

use crate::folder::Folder;

/// Beeps once for each `pause`, and tosses a coin on each beep.
const BRAIN: &str = "
wits: 1
brain: beeper
stats: { pause: 1s, mood: name, home: position }
behavior:
  repeat:
    do:
      sequence:
        - wait: pause
        - cue: beep
        - always_succeed: { sequence: [ { condition: chance(0.5) }, { cue: heads } ] }
";
const SCENARIO: &str = r#"
wits: 1
scenario: "<b>beeps"
brains: [ beeper.yaml ]
seconds: 10.1
agents: [ { name: "@ann", brain: beeper } ]
expect: [ { event: cue, name: beep, by: 1.5s } ]
"#;

fn folder() -> Folder {
    Folder::with(&[("beeper.yaml", BRAIN), ("scenario.yaml", SCENARIO)])
}

#[test]
fn every_combination_runs_on_every_seed() {
    let line = "sweep . --seeds 2 --seed 7 --vary beeper.pause=1s,2s --vary beeper.home=[1,2],[3,4] \
        --metrics cue:beep,cue:never,expectations_met --csv -";
    assert_eq!(
        folder().printed(line),
        r#"beeper.pause,beeper.home,seed,cue:beep,cue:never,expectations_met
1s,"[1,2]",7,10,0,1
1s,"[1,2]",8,10,0,1
1s,"[3,4]",7,10,0,1
1s,"[3,4]",8,10,0,1
2s,"[1,2]",7,5,0,0
2s,"[1,2]",8,5,0,0
2s,"[3,4]",7,5,0,0
2s,"[3,4]",8,5,0,0
"#
    );
}

#[test]
fn the_table_sums_up_the_rows_on_any_number_of_threads() {
    let folder = folder();
    let sweep = |threads| {
        let line =
            format!("sweep . --seeds 9 --metrics cue:heads --csv out.csv --threads {threads}");
        let table = folder.printed(&line);
        (table, std::fs::read_to_string(folder.path("out.csv")).unwrap())
    };
    let (table, csv) = sweep(1);
    assert_eq!(sweep(4), (table.clone(), csv.clone()));

    let heads = csv.lines().skip(1).map(|row| row.split_once(',').unwrap().1.parse().unwrap());
    let heads: Vec<f64> = heads.collect();
    let mean = heads.iter().sum::<f64>() / 9.0;
    let deviation = ((heads.iter().map(|x| x * x).sum::<f64>() - 9.0 * mean * mean) / 8.0).sqrt();
    let row = table.lines().last().unwrap().split_whitespace().skip(1);
    let row: Vec<f64> = row.map(|cell| cell.parse().unwrap()).collect();
    assert!(deviation > 0.5 && (row[0] - mean).abs() < 0.006 && (row[1] - deviation).abs() < 0.006);
    assert!(heads.contains(&row[2]) && heads.iter().all(|x| (row[2]..=row[3]).contains(x)));
}

#[test]
fn a_row_is_what_run_gives_for_that_seed() {
    let folder = folder();
    let csv = folder.printed("sweep stealth --seconds 60 --seeds 2 --seed 3 --csv -");
    let json = folder.printed("run stealth --seconds 60 --seed 4 --json");
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let rows: Vec<Vec<_>> = csv.lines().map(|row| row.split(',').skip(1).collect()).collect();
    assert_eq!(rows[0].len(), json["metrics"].as_object().unwrap().len());
    for (name, value) in rows[0].iter().zip(&rows[2]) {
        assert_eq!(json["metrics"][name].as_f64(), value.parse().ok(), "{name}");
    }
}

#[test]
fn names_that_begin_like_a_formula_stay_text() {
    let line = "sweep . --seeds 1 --metrics thinks --vary @ann.mood==1+1,-2,-a,+b,x\"y;=z --csv -";
    let csv = folder().printed(line);
    let firsts: Vec<_> = csv.lines().map(|row| row.split(',').next().unwrap()).collect();
    assert_eq!(firsts, ["'@ann.mood", "'=1+1", "-2", "'-a", "'+b", "\"x\"\"y;=z\""]);
}

#[test]
fn the_plot_is_a_png_or_an_svg_in_which_names_stay_text() {
    let folder = folder();
    for rest in
        ["--seeds 1 --seconds 0", "--seeds 30", "--vary beeper.pause=1,2 --vary @ann.mood=a,b"]
    {
        let output = folder.run(&format!("sweep . {rest} --plot -"));
        let mut reader = png::Decoder::new(std::io::Cursor::new(output.bytes)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        let blue = &wits_sandbox::picture::palette::BLUE.0[..3];
        assert!(pixels.chunks(3).any(|pixel| pixel == blue), "{rest}: no mean is drawn");
    }
    folder.printed("sweep . --seeds 2 --plot out.svg");
    let svg = std::fs::read_to_string(folder.path("out.svg")).unwrap();
    assert!(svg.contains("cue:beep") && svg.contains("&lt;b&gt;beeps") && !svg.contains("<b>"));
}

#[test]
fn bad_input_is_refused_before_any_file_is_written() {
    let folder = folder();
    for (rest, cause) in [
        ("--seeds 0", "--seeds"),
        ("--seeds 4000000000", "at most 100000 runs"),
        ("--seed 18446744073709551615", "largest seed"),
        ("--vary pause=1,2", "BRAIN_OR_AGENT.KEY"),
        ("--vary beeper.pause=1,,2", "empty"),
        ("--vary beeper.pause=1,soon", "`soon`"),
        ("--vary beeper.paws=1", "`paws`"),
        ("--vary beeper.pause=1 --vary beeper.pause=2", "varied twice"),
        ("--metrics beep", "no metric named `beep`"),
        ("--plot out.csv", "two outputs"),
    ] {
        folder.refuses(&format!("sweep . --csv out.csv {rest}"), &[cause]);
        assert!(!folder.path("out.csv").exists());
    }
}
