//! The list of the party, beside the view.

use crate::content::Colour;
use crate::game::{Game, Member, PARTY_SIZE, Pet};
use crate::gfx::{Point, Rect};
use crate::hardware::keyboard::Key;
use crate::rules::magic::study;
use crate::rules::settings::Turns;
use crate::rules::{Condition, Creature, Hunger, Pool, Rules, Status, load, riding};
use crate::screens::canvas::SIDE;
use crate::screens::{Canvas, Input};

const UPPER_SIDE: Rect = Rect { height: 144, ..SIDE };
/// The column at which each row ends.
const ROW_END: usize = 34;
/// The columns at which hit points end, without notices and with them, and the least that they take.
const HEALTH_END: usize = 27;
const HEALTH_END_BESIDE_NOTICES: usize = 30;
const HEALTH_COLUMNS: usize = 7;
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

/// What matters about one who follows a calling, the gravest first.
fn notices(rules: &Rules, member: &Creature) -> Vec<(&'static str, Colour)> {
    let status = match member.status() {
        Status::Ok => None,
        _ if member.is_ghost() => Some("Ghost"),
        status => Some(abbreviation(status)),
    };
    let hunger = member.hunger().filter(|_| member.is_living());
    let notices = [
        status.map(|word| (word, status_colour(member.status()))),
        member.conditions.counted().find_map(trouble).map(|word| (word, Colour::Red)),
        hunger.and_then(|hunger| match hunger {
            Hunger::Satiated => Some(("Full", Colour::Grey)),
            Hunger::Fed => None,
            Hunger::Hungry => Some(("Hungry", Colour::Yellow)),
            Hunger::Weak => Some(("Weak", Colour::Red)),
            Hunger::Fainting | Hunger::Starving => Some(("Starve", Colour::Red)),
        }),
        member.form.map(|_| ("Shape", Colour::Purple)),
        load::burden(member, rules).map(|_| ("Laden", Colour::Yellow)),
        riding::steed(member).map(|_| ("Rides", Colour::Green)),
        (member.is_living() && study::has_lesson(member, rules)).then_some(("Study", Colour::Cyan)),
    ];
    notices.into_iter().flatten().collect()
}

/// A helpful condition needs no warning.
fn trouble(condition: Condition) -> Option<&'static str> {
    Some(match condition {
        Condition::Petrifying => "Stone!",
        Condition::Sick => "Sick!",
        Condition::Paralyzed => "Para",
        Condition::Fainting => "Faint",
        Condition::Praying => "Prays",
        Condition::Snared => "Caught",
        Condition::Blind => "Blind",
        Condition::Confused => "Conf",
        Condition::Stunned => "Stun",
        Condition::Terrified => "Afraid",
        Condition::Bleeding => "Cut",
        Condition::Envenomed => "Venom",
        Condition::Amnesic => "Amnes",
        Condition::Hallucinating => "Hallu",
        _ => return None,
    })
}

/// Writes as many as fit in so many columns, up against their right end.
fn draw_notices(canvas: &mut Canvas, at: Point, columns: usize, mut notices: &[(&str, Colour)]) {
    let width = |notices: &[(&str, Colour)]| notices.iter().map(|(it, _)| 1 + it.len()).sum();
    while columns < width(notices) {
        notices = &notices[..notices.len() - 1];
    }
    let mut at = at.cell(columns - width(notices), 0);
    for &(word, colour) in notices {
        at = canvas.text(at.cell(1, 0), word, colour);
    }
}

/// Moves `at` to the member whom the input names, by number or click. Tells whether it named one.
pub(in crate::screens) fn name_member(at: &mut Member, input: Input) -> bool {
    let named = match input {
        Input::Member(member) => Some(member),
        Input::Key(Key::Char(digit)) => {
            digit.to_digit(10).and_then(|number| Member::new((number as usize).checked_sub(1)?))
        }
        _ => None,
    };
    *at = named.unwrap_or(*at);
    named.is_some()
}

/// As [`name_member`], but the up and down arrows move `at` too.
pub(in crate::screens) fn pick_member(at: &mut Member, input: Input) -> bool {
    match input {
        Input::Key(Key::Up) => *at = at.previous(),
        Input::Key(Key::Down) => *at = at.next(),
        _ => {}
    }
    name_member(at, input)
}

pub(in crate::screens) fn draw_party(
    canvas: &mut Canvas,
    game: &Game,
    highlighted: Option<Member>,
) {
    canvas.panel(UPPER_SIDE);
    let top = UPPER_SIDE.corner().moved(0, 4);
    // Where there is more to say of each member, the figures close up to make room.
    let health_end = if game.rules().settings.turns == Turns::Counted {
        HEALTH_END_BESIDE_NOTICES
    } else {
        HEALTH_END
    };
    let magic_columns = ROW_END - health_end;
    let headings = format!("{:<1$}HP{2:>magic_columns$}", "Name", health_end - 3, "MP");
    canvas.text(top.cell(1, 0), headings, Colour::Cyan);
    for who in Member::all() {
        let (member, at) = (game.member(who), top.moved(0, 2).cell(0, 1 + who.index()));
        if Some(who) == highlighted {
            canvas.fill(at.span(UPPER_SIDE.columns()), Colour::Slate);
            canvas.text(at, "►", Colour::White);
        }
        let health = format!("{}/{}", member.shown_health(), member.health.most);
        let health_start = health_end - health.len().max(HEALTH_COLUMNS);
        let colour = status_colour(member.status());
        if member.career.is_some() {
            let after = canvas.text(at.cell(1, 0), &member.name, colour);
            let room = health_start.saturating_sub(2 + member.name.chars().count());
            draw_notices(canvas, after, room, &notices(game.rules(), member));
        } else {
            let label = format!("{:<14} {}", member.name, abbreviation(member.status()));
            canvas.text(at.cell(1, 0), label, colour);
        }
        canvas.text(
            at.cell(health_start, 0),
            format!("{health:>HEALTH_COLUMNS$}"),
            health_colour(member.health),
        );
        if member.magic.most > 0 {
            canvas.text(
                at.cell(health_end, 0),
                format!("{:>magic_columns$}", member.magic.now),
                if member.magic.missing() > 0 { Colour::Grey } else { Colour::White },
            );
        }
        canvas.hotspot(at.span(UPPER_SIDE.columns()), Input::Member(who));
    }
    let foot = top.moved(0, 6).cell(1, 1 + PARTY_SIZE);
    let gold = game.party().purse.gold;
    // There is room for one pet, so it is the one that most needs watching.
    let share = |pet: &&Pet| 100 * pet.body.health.now / pet.body.health.most;
    let Some(pet) = game.party().pets.present().min_by_key(share) else {
        return canvas.entry(foot, ROW_END - 1, "Gold", gold, Colour::Yellow);
    };
    let health = pet.body.health;
    let after = canvas.text(foot, &pet.name, Colour::Green);
    canvas.text(after.cell(1, 0), format!("{}/{}", health.now, health.most), health_colour(health));
    let purse = format!("{gold} gold");
    canvas.text(foot.cell(ROW_END - 1 - purse.len(), 0), purse, Colour::Yellow);
}
