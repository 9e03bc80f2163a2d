//! Every option on the command line works or is refused.

use crate::scratch::Scratch;

fn samples() -> Scratch {
    Scratch::with(&[
        ("v1.sav", include_bytes!("../formats/v1.sav")),
        ("script", b"state"),
        ("trace", b"rd 0"),
        ("a.voc", b"Creative Voice File\x1A\x1A\0\x0A\x01\x29\x11\x03\x03\0\0\xE7\x03\x9C\0"),
    ])
}

#[test]
fn an_option_means_the_same_before_its_subcommand() {
    let scratch = samples();
    let after = scratch.printed("run script --load v1.sav --narrate");
    assert!(after.contains("Ahead:") && after.contains(r#""map":"Smythetown""#), "{after}");
    assert_eq!(scratch.printed("--load v1.sav --narrate run script"), after);
    assert_eq!(scratch.printed("--narrate --load v1.sav run -- script"), after);
    scratch.assert_refuses("--record no/keys.txt autoplay", "keys.txt");
}

#[test]
fn an_option_that_cannot_be_used_is_a_usage_error() {
    let scratch = samples();
    for (words, cause) in [
        ("--scale 2 run script", "'--scale' cannot be used with 'run'"),
        ("--record keys.txt run script", "'--record' cannot be used with 'run'"),
        ("--mute audio play hit", "'--mute' cannot be used with 'audio'"),
        ("--load 1 save show v1.sav", "'--load' cannot be used with 'save'"),
        ("--load 1 run script --load 2", "cannot be used multiple times"),
        ("--load 1 autoplay --game depths", "cannot be used with '--load"),
        ("roms sheet maps --large -o out.png", "'--large' cannot be used"),
    ] {
        let output = scratch.run(words);
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && stderr.contains(cause), "{words}: {stderr}");
    }
}

#[test]
fn the_imf_rate_is_refused_for_anything_else() {
    for source in ["title", "a.voc"] {
        let words = format!("audio render {source} --imf-rate 280 -o out.wav");
        samples().assert_refuses(&words, &format!("{source}: not an IMF file"));
    }
}

#[test]
fn the_common_options_reach_the_tools() {
    let scratch = samples();
    let floor = |seed| scratch.run(&format!("roms sheet maps --only floor-3 -o - --seed {seed}"));
    assert!(floor(1).stdout != floor(2).stdout);

    scratch.write("mod/items/mine.txt", "# Mine");
    scratch.printed("roms export whole --roms mod");
    assert_eq!(scratch.read("whole/roms/items/mine.txt").unwrap(), b"# Mine");

    scratch.printed("vga trace --seed 1 --data-dir data --roms mod");
    scratch.assert_refuses("vga trace --roms nowhere", "nowhere: ");
}
