use super::RawEvent::{Character, Down, Up};
use super::*;

fn strokes(keyboard: &mut Keyboard, events: &[RawEvent]) -> Vec<Stroke> {
    keyboard.translate(events, &DigitRow::default(), Instant::now())
}

fn keys(platform: Platform, events: &[RawEvent]) -> Vec<Key> {
    let typed = |stroke| match stroke {
        Stroke::Press(press) => press.typed,
        other => panic!("{other:?}"),
    };
    strokes(&mut Keyboard::new(platform), events).into_iter().map(typed).collect()
}

#[test]
fn only_movement_and_erasing_repeat() {
    let held = |events: &[RawEvent]| keys(Platform::X11, &events.repeat(3));
    assert_eq!(held(&[Down(Raw::E), Character('e')]), [Key::Char('e')]);
    assert_eq!(held(&[Down(Raw::Enter), Character('\r')]), [Key::Enter]);
    assert_eq!(held(&[Down(Raw::Up)]), [Key::Up; 3]);
    assert_eq!(held(&[Down(Raw::Backspace), Character('\x08')]), [Key::Backspace; 3]);
}

#[test]
fn the_keypad_acts_once_with_num_lock_on_or_off() {
    for (raw, digit, key) in [
        (Raw::NumPad8, '8', Key::Up),
        (Raw::NumPad7, '7', Key::Home),
        (Raw::NumPad1, '1', Key::End),
        (Raw::NumPad9, '9', Key::PageUp),
        (Raw::NumPad3, '3', Key::PageDown),
    ] {
        let taps = [Down(raw), Character(digit), Up(raw), Down(raw), Up(raw)];
        assert_eq!(keys(Platform::X11, &taps), [Key::Char(digit), key]);
    }
}

#[test]
fn an_arrow_on_macos_types_nothing() {
    let taps = [Down(Raw::Up), Character('\u{F700}'), Down(Raw::F1), Character('\u{F704}')];
    assert_eq!(keys(Platform::MacOs, &taps), [Key::Up, Key::F(1)]);
}

#[test]
fn alt_and_enter_held_down_toggle_full_screen_once() {
    for alt in [Raw::LeftAlt, Raw::RightAlt] {
        let held = [Down(alt), Down(Raw::Enter), Character('\r')].repeat(3);
        assert_eq!(
            strokes(&mut Keyboard::new(Platform::Windows), &held),
            [Stroke::ToggleFullScreen]
        );
    }
}

#[test]
fn cmd_gives_warning_of_cmd_q_on_macos() {
    let on = |platform| strokes(&mut Keyboard::new(platform), &[Down(Raw::LeftSuper)]);
    assert_eq!((on(Platform::MacOs), on(Platform::X11)), (vec![Stroke::MayEnd], vec![]));
}

#[test]
fn alt_and_f4_close_the_window_on_windows() {
    let on = |platform, alt| strokes(&mut Keyboard::new(platform), &[alt, Down(Raw::F4)]);
    assert_eq!(on(Platform::Windows, Down(Raw::RightAlt)), [Stroke::Close]);
    assert_eq!(on(Platform::Windows, Up(Raw::RightAlt)), [Stroke::Press(Press::of(Key::F(4)))]);
    assert_eq!(on(Platform::X11, Down(Raw::LeftAlt)), []);
}

#[test]
fn alt_gr_types() {
    let taps = [Down(Raw::LeftCtrl), Down(Raw::RightAlt), Down(Raw::Q), Character('@')];
    assert_eq!(keys(Platform::Windows, &taps), [Key::Char('@')]);
}

#[test]
fn a_french_digit_key_types_its_letter_and_commands_with_its_digit() {
    let press = Press { typed: Key::Char('é'), ..Press::of(Key::Char('2')) };
    let tap = [Down(Raw::Key2), Character('é')];
    assert_eq!(strokes(&mut Keyboard::new(Platform::Windows), &tap), [Stroke::Press(press)]);
}

#[test]
fn a_key_let_go_elsewhere_is_not_stuck() {
    let mut keyboard = Keyboard::new(Platform::X11);
    assert_eq!(strokes(&mut keyboard, &[Down(Raw::LeftAlt), Down(Raw::Tab)]), []);
    keyboard.lose_focus();
    assert_eq!(strokes(&mut keyboard, &[Down(Raw::Tab)]), [Stroke::Press(Press::of(Key::Tab))]);
}

#[test]
fn a_held_russian_letter_does_not_run_on_but_a_doubled_one_is_kept() {
    let count = |milliseconds: &[u64]| {
        let (mut keyboard, start) = (Keyboard::new(Platform::X11), Instant::now());
        let typed_at = |&at| {
            let now = start + Duration::from_millis(at);
            keyboard.translate(&[Character('н')], &DigitRow::default(), now)
        };
        milliseconds.iter().flat_map(typed_at).count()
    };
    assert_eq!(count(&[0, 500, 533, 566, 600]), 2);
    assert_eq!(count(&[0, 10, 20]), 3);
}
