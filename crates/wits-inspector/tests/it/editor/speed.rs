//! Times the editor on a large brain.

use std::time::Instant;

use crate::window::Window;

#[test]
#[ignore = "prints times"]
fn a_brain_of_two_thousand_nodes() {
    let group = format!("    - sequence:\n{}", "        - wait: pause + 1\n".repeat(19));
    let brain = format!(
        "wits: 1\nbrain: big\nparams: {{ pause: 1 }}\nbehavior:\n  sequence:\n{}",
        group.repeat(100)
    );
    let mut window = Window::editing(&[("big.yaml", &brain)]);
    window.tap("wait at …0.sequence.3");
    window.tap("…3.wait");
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..21 {
        let mut frame = |text: &str| {
            let event = (!text.is_empty()).then(|| egui::Event::Text(text.into()));
            window.harness.input_mut().events.extend(event);
            let start = Instant::now();
            window.harness.step();
            start.elapsed()
        };
        times[0].push(frame(""));
        times[1].push(frame("0"));
        times[2].extend((0..5).map(|_| frame("")).max());
    }
    for (name, mut times) in ["a frame", "an edit", "the check after it"].into_iter().zip(times) {
        times.sort();
        println!("{name}: {:.1?}", times[times.len() / 2]);
    }
    assert!(window.saved("big.yaml").contains(&format!("pause + 1{}\n", "0".repeat(21))));
}
