//! The list of the party, beside the view.

use crate::content::Colour;
use crate::game::{Game, Member};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::{Pool, Status};
use crate::screens::canvas::SIDE;
use crate::screens::{Canvas, Input};

const UPPER_SIDE: Rect = Rect { height: 144, ..SIDE };
/// What the party list leaves of the side.
pub(in crate::screens) const LOWER_SIDE: Rect = Rect { y: 160, height: 184, ..SIDE };

/// The manual's colours.
pub(in crate::screens) fn status_colour(status: Status) -> Colour {
    match status {
        Status::Ok => Colour::White,
        Status::Unconscious | Status::Stoned => Colour::Grey,
        Status::Dead => Colour::Blue,
        Status::Asleep => Colour::Purple,
        Status::Paralyzed => Colour::Yellow,
        Status::Poisoned => Colour::Green,
    }
}

fn health_colour(Pool { now, most }: Pool) -> Colour {
    if 4 * now <= most {
        Colour::Red
    } else if now < most {
        Colour::Yellow
    } else {
        Colour::White
    }
}

/// So that the status does not rest on colour alone.
fn abbreviation(status: Status) -> &'static str {
    match status {
        Status::Ok => "",
        Status::Unconscious => "Out",
        Status::Dead => "Dead",
        Status::Asleep => "Zzz",
        Status::Paralyzed => "Para",
        Status::Poisoned => "Pois",
        Status::Stoned => "Ston",
    }
}

/// Moves `at` by the arrows. Tells whether the input named a member outright, by number or click.
pub(in crate::screens) fn pick_member(at: &mut Member, input: Input) -> bool {
    let named = match input {
        Input::Member(member) => Some(member),
        Input::Key(Key::Char(digit)) => {
            digit.to_digit(10).and_then(|number| Member::new((number as usize).checked_sub(1)?))
        }
        _ => None,
    };
    *at = match input {
        Input::Key(Key::Up) => at.previous(),
        Input::Key(Key::Down) => at.next(),
        _ => named.unwrap_or(*at),
    };
    named.is_some()
}

pub(in crate::screens) fn draw_party(
    canvas: &mut Canvas,
    game: &Game,
    highlighted: Option<Member>,
) {
    canvas.panel(UPPER_SIDE);
    let top = UPPER_SIDE.corner().moved(0, 4);
    canvas.text(top.cell(1, 0), format!("{:<19}{:>7}{:>7}", "Name", "HP", "MP"), Colour::Cyan);
    for who in Member::all() {
        let (member, at) = (game.member(who), top.moved(0, 2).cell(0, 1 + who.index()));
        if Some(who) == highlighted {
            canvas.fill(at.span(UPPER_SIDE.columns()), Colour::Slate);
            canvas.text(at, "►", Colour::White);
        }
        canvas.text(
            at.cell(1, 0),
            format!("{:<14} {}", member.name, abbreviation(member.status)),
            status_colour(member.status),
        );
        let health = format!("{}/{}", member.shown_health(), member.health.most);
        canvas.text(at.cell(20, 0), format!("{health:>7}"), health_colour(member.health));
        if member.magic.most > 0 {
            canvas.text(
                at.cell(28, 0),
                format!("{:>6}", member.magic.now),
                if member.magic.missing() > 0 { Colour::Grey } else { Colour::White },
            );
        }
        canvas.hotspot(at.span(UPPER_SIDE.columns()), Input::Member(who));
    }
    canvas.entry(top.moved(0, 6).cell(1, 7), 33, "Gold", game.state().gold, Colour::Yellow);
}
