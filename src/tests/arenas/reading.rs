//! Mistakes in an arena's file, and arenas under a mod.

use proptest::prelude::*;

use super::*;

#[test]
fn a_mistake_is_named_with_its_line() {
    let mistakes = [
        ("foe test-dummy 1,1", "1: it has no `party` line"),
        ("party north 5,5", "1: it has no `foe` line"),
        ("party north 0,0", "28: no one can stand on -1,-1"),
        ("party north 5,5 6,6", "28: expected the middle of the formation"),
        ("party north 5,5\nground gap 3,3-7,3 3,7-7,7 3,3-3,7 7,3-7,7", "28: no way leads"),
        ("ground door 3,3", "28: expected one of open, wall"),
        ("when switch bell\nend", "28: no cue sets the switch `bell`"),
        ("when tuesday\nend", "28: expected one of round, standing"),
        ("every 2\nsay Hello", "28: no `end` line follows this"),
        ("every 2\nwarn test-rockfall line 1\nend", "29: `line` needs `by` and a monster"),
        ("foe test-dummy 0,0-20,20", "28: an arena begins with at most 44"),
    ];
    for (lines, wanted) in mistakes {
        let error = variant(lines).try_load().unwrap_err().to_string();
        assert!(error.contains(&format!("pit.txt:{wanted}")), "{lines}: {error}");
    }
}

#[test]
fn a_built_in_arena_that_a_mod_has_no_use_for_is_left_out() {
    let variant = Variant::new();
    variant.replace("maps/catacombs-3.txt", "fight in vexmoor", "fight 1 vexmoor");
    assert_eq!(variant.load().arenas.names.by_key("vexmoor"), None);
    assert!(world().arenas.names.by_key("vexmoor").is_some());
}

fn square() -> impl Strategy<Value = String> {
    (0..21, 0..21).prop_map(|(x, y)| format!("{x},{y}"))
}

fn deed() -> impl Strategy<Value = String> {
    let monster = prop::sample::select(vec!["test-giant", "test-urn", "test-hound", "test-sapper"]);
    (0..12, monster, square(), square()).prop_map(|(deed, monster, here, there)| match deed {
        0 => format!("make wall {here} {there}"),
        1 => format!("make water 8,13-12,16 {here}"),
        2 => format!("make rough 0,0-{here}"),
        3 => format!("foe {monster} {here} {there}"),
        4 => format!("friend {monster} {here}"),
        5 => format!("move {monster} {here}"),
        6 => format!("leave {monster}"),
        7 => format!("pull 3 {here}"),
        8 => format!("warn test-rockfall by {monster} line 1 anyone"),
        9 => format!("warn test-rockfall by {monster} around 2"),
        10 => format!("apply test-rockfall {monster}"),
        _ => "dark".into(),
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(8))]

    #[test]
    fn whatever_an_arena_does_no_two_share_a_square(deeds in prop::collection::vec(deed(), 12)) {
        let cues = deeds.iter().zip([1, 2, 3].iter().cycle());
        let cues: String = cues.map(|(deed, rounds)| format!("every {rounds}\n{deed}\nend\n")).collect();
        let mut game = staged(&format!("foe test-giant 10,8\n{cues}"));
        while battle(&game).round() < 6 && battle(&game).verdict().is_none() {
            game.play_turn_by(Tactics::Planned).unwrap();
            let present = battle(&game).roster.present();
            let mut squares: Vec<_> = present.flat_map(|(_, it)| it.body().squares()).collect();
            squares.sort_unstable();
            prop_assert!(squares.windows(2).all(|pair| pair[0] != pair[1]));
            prop_assert!(squares.iter().all(|&it| battle(&game).field.ground(it).is_some()));
        }
    }
}
