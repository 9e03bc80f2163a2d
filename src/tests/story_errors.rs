//! A mistake in a story is reported with its file, line and cause.

use super::fixture::*;

/// Adds `lines` to the test hall, and expects an error on this one of them, counted from 1.
#[track_caller]
fn assert_error(lines: &str, line: usize, cause: &str) {
    let variant = Variant::new();
    let line = variant.read("maps/test-hall.txt").lines().count() + line;
    let error = variant.furnish(lines).try_load().unwrap_err().to_string();
    assert!(error.contains(&format!("test-hall.txt:{line}: ")), "{error}");
    assert!(error.contains(cause), "{error}");
}

/// The same, for lines within an event.
#[track_caller]
fn assert_statement_error(statements: &str, line: usize, cause: &str) {
    assert_error(&format!("event 1 at . on enter\n{statements}\nend"), line + 1, cause);
}

#[test]
fn a_bad_reference_says_what_was_expected() {
    for (statement, expected) in [
        ("dance", "one of say, note"),
        ("set nothing", "the key of a flag, found `nothing`"),
        ("give mace+10", "an item, such as mace or mace+2"),
        ("fight 2 teapot", "the key of a monster"),
        ("go test-town cellar", "the name of an arrival on that map"),
        ("move 20,3 north", "a square such as 3,4"),
        ("shop bank", "the key of a shop above"),
        ("if done 9\nend", "the number of an event on this map"),
    ] {
        assert_statement_error(statement, 1, &format!("expected {expected}"));
    }
}

#[test]
fn a_line_must_hold_no_more_and_no_less_than_its_statement() {
    assert_statement_error("gold", 1, "expected a number from 1 to 99999 before the end");
    assert_statement_error("stop now", 1, "expected the end of the line, found `now`");
    assert_statement_error(&format!("say {}", "a".repeat(291)), 1, "291 characters are too many");
}

#[test]
fn blocks_must_be_whole() {
    assert_error("event 1 at . on enter\nif night\nend", 1, "this block has no `end`");
    assert_statement_error("note A.\nelse", 2, "`else` does not belong here");
    assert_statement_error("again", 1, "`again` belongs inside `choose`");
    assert_statement_error(&"if night\n".repeat(20), 16, "nested more than 16 deep");
}

#[test]
fn a_choice_must_leave_a_way_out() {
    assert_statement_error(
        "choose\noption A\nwhen night\nend",
        1,
        "which Esc picks, has no `when`",
    );
}

#[test]
fn two_events_cannot_share_a_number() {
    let event = "event 1 at . on enter\nend\n";
    assert_error(&event.repeat(2), 3, "another event on this map has this number");
}
