//! The whole party's gear on one screen, and who would gain by each piece.

use std::cmp::Reverse;

use super::canvas::{TILE, WIDE};
use super::widgets::{Confirm, List, describe_item, draw_item_picture, name_member};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::content::Colour;
use crate::game::{Game, Member, outfitting};
use crate::gfx::{Point, Rect};
use crate::hardware::keyboard::Key;
use crate::rules::{Fitting, Gear, Item, Refusal};
use crate::screens::Likeness;

const PICTURE: Rect = Rect::new(16, 40, 72, 72);
const CAPTION: Rect = Rect::new(96, 44, 128, 64);
const ROWS: Rect = Rect::new(8, 118, 224, 224);
const FIRST_MEMBER: Rect = Rect::new(232, 40, 400, 50);
const VERDICT_COLUMNS: usize = 20;
/// Where the pictures of what a member has readied begin, and how wide they may go.
const WORN: Point = Point::new(448, 0);
const WORN_WIDTH: i32 = 180;

/// An item of gear, and who has it.
#[derive(Clone, Copy)]
struct Piece {
    holder: Member,
    slot: usize,
    item: Item,
    /// Who would gain most by it, and how much.
    wearer: Option<(Member, i32)>,
}

#[derive(Default)]
pub(super) struct Outfit {
    pieces: Vec<Piece>,
    list: List,
}

/// What someone would gain by comes first, and what is in use last.
fn pieces(game: &Game) -> Vec<Piece> {
    let (party, rules) = (game.party(), game.rules());
    let is_burnt = |item: &Item| {
        item.gear(rules) == Some(Gear::Light) && rules.items[item.kind].power.is_some()
    };
    let gear = party.holdings().filter(|(.., item)| item.gear(rules).is_some() && !is_burnt(item));
    let piece = |(holder, slot, item)| Piece {
        holder,
        slot,
        item,
        wearer: outfitting::best_wearer(party, rules, item),
    };
    let mut pieces: Vec<_> = gear.map(piece).collect();
    pieces.sort_by_key(|it| {
        (Reverse(it.wearer.map(|(_, gain)| gain)), it.item.readied, it.item.gear(rules))
    });
    pieces
}

/// Opens the screen, if this is its key.
pub(super) fn on_key(input: Input) -> Option<Flow> {
    input.is_letter('o').then(|| Flow::open(Outfit::default()))
}

/// Lights the best light that anyone has. One that is burning already is not wasted unasked.
pub(super) fn strike_light(session: &mut Session) -> Response {
    let (party, rules) = (session.game.party(), session.rules());
    let is_spare_light = |&(who, _, item): &(Member, usize, Item)| {
        let is_burning = item.readied && rules.items[item.kind].power.is_none();
        party[who].can_act() && item.gear(rules) == Some(Gear::Light) && !is_burning
    };
    let lights = party.holdings().filter(is_spare_light);
    let best = lights.max_by_key(|&(who, _, it)| {
        (it.apparent().value(rules), party[who].pack.free_hands(rules))
    });
    let (who, slot, item) = best.ok_or("No one has a torch or a lantern to light.")?;
    if party.light(rules) == 0 {
        session.game.strike_light(who, slot)?;
        return Ok(Flow::Stay);
    }
    let question = format!("You have light already. Light the {} too?", item.noun(rules));
    let light =
        move |session: &mut Session| Flow::close_after(session.game.strike_light(who, slot));
    Ok(Flow::open(Confirm::new(question, light).warily()))
}

/// What a piece would do for a member, in a few words.
fn verdict(game: &Game, who: Member, piece: Piece) -> (Colour, String) {
    if piece.holder == who && piece.item.readied {
        return (Colour::Cyan, "Has it readied".into());
    }
    match Fitting::of(game.member(who), game.rules(), piece.item) {
        Ok(fitting) if fitting == Fitting::default() => (Colour::Grey, "No change".into()),
        Ok(fitting) if fitting.worth() > 0 => (Colour::Green, format!("▲ {}", changes(fitting))),
        Ok(fitting) => (Colour::Yellow, format!("▼ {}", changes(fitting))),
        Err(Refusal::TooLow(attribute, least)) => {
            (Colour::Red, format!("Needs {attribute} {least}"))
        }
        Err(Refusal::Sharp) => (Colour::Red, "Will shed no blood".into()),
        Err(Refusal::Stuck(_)) => (Colour::Red, "Held by a curse".into()),
        Err(_) => (Colour::Grey, "No telling".into()),
    }
}

fn changes(fitting: Fitting) -> String {
    let figures = [
        ("damage", f64::from(fitting.damage) / 2.0),
        ("armor", fitting.armor.into()),
        ("aim", fitting.aim.into()),
        ("swift", fitting.swiftness.into()),
        ("move", fitting.movement.into()),
    ];
    let figures = figures.into_iter().filter(|&(_, change)| change != 0.0);
    let figures = figures.map(|(name, change)| format!("{name}\u{a0}{change:+}"));
    let gifts =
        [("+", fitting.gained), ("-", fitting.lost)].into_iter().filter(|(_, it)| !it.is_empty());
    figures.chain(gifts.map(|(sign, it)| format!("{sign}{it}"))).collect::<Vec<_>>().join(" ")
}

fn draw_member(game: &Game, canvas: &mut Canvas, who: Member, piece: Option<Piece>) {
    let (rules, member) = (game.rules(), game.member(who));
    let row = Rect { y: FIRST_MEMBER.y + FIRST_MEMBER.height * who.index() as i32, ..FIRST_MEMBER };
    let icon = row.corner().sized(TILE, TILE);
    canvas.fill(icon, Colour::Stone);
    canvas.figure(Likeness::of(rules, member).figure(&canvas.looks.gallery, icon));
    let words = row.corner().moved(TILE + 8, 0);
    canvas.text(words, format!("{} {}", who.number(), member.name), Colour::White);
    if let Some(piece) = piece {
        let (colour, verdict) = verdict(game, who, piece);
        canvas.paragraph(
            Rect { height: 32, ..words.cell(0, 1).span(VERDICT_COLUMNS) },
            &verdict,
            colour,
        );
    }
    let mut worn: Vec<_> = member.pack.readied().collect();
    worn.sort_by_key(|item| item.gear(rules));
    let side = if worn.len() as i32 * 36 <= WORN_WIDTH { 36 } else { TILE / 2 };
    let (across, top) = (WORN_WIDTH / side, if side == TILE / 2 { 0 } else { (TILE - side) / 2 });
    for (place, item) in (0..).zip(worn) {
        let area = WORN
            .moved(place % across * side, row.y + top + place / across * side)
            .sized(side, side);
        draw_item_picture(rules, canvas, item, area.inset(1, 1));
        if piece.is_some_and(|it| it.item.gear(rules) == item.gear(rules)) {
            canvas.border(area, 1, Colour::Yellow);
        }
    }
    canvas.hotspot(row, Input::Member(who));
}

impl Screen for Outfit {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Outfit
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        if input == Input::Key(Key::Esc) {
            return Ok(Flow::Close);
        }
        session.log.clear_window();
        let (mut to, is_chosen) =
            (Member::default(), self.list.handle(input, self.pieces.len()).is_some());
        let Some(piece) = self.list.pick(&self.pieces) else { return Ok(Flow::Stay) };
        if is_chosen {
            (to, _) =
                piece.wearer.ok_or("No one would plainly gain by it. Press a number to choose.")?;
        } else if !name_member(&mut to, input) {
            return Ok(Flow::Stay);
        }
        session.game.outfit(piece.holder, piece.slot, to)?;
        Ok(Flow::Stay)
    }

    fn refresh(&mut self, session: &mut Session) {
        self.pieces = pieces(&session.game);
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (game, rules) = (&session.game, session.rules());
        canvas.wide(session, "Outfit the Party");
        let row = |piece: &Piece| match (piece.wearer, piece.item.name(rules)) {
            (Some(_), name) => (Colour::Green, format!("▲ {name}")),
            (None, name) if piece.item.readied => {
                (Colour::White, format!("{} {name}", piece.holder.number()))
            }
            (None, name) => (Colour::Grey, format!("  {name}")),
        };
        self.list.draw(canvas, ROWS, self.pieces.iter().map(row));
        let piece = self.list.pick(&self.pieces).copied();
        Member::all().for_each(|who| draw_member(game, canvas, who, piece));
        if let Some(Piece { holder, item, wearer, .. }) = piece {
            draw_item_picture(rules, canvas, item, PICTURE);
            let left = canvas.paragraph(CAPTION, &item.name(rules), Colour::Yellow);
            canvas.paragraph(left, &format!("{} has it.", game.member(holder).name), Colour::Grey);
            let (facts, description) = describe_item(rules, item);
            let facts = if facts.is_empty() { facts } else { format!("{facts}. ") };
            canvas.advice(session, &format!("{facts}{description}"));
            if let Some((who, _)) = wearer {
                canvas.prompt(&format!("{} would gain most by it.", game.member(who).name));
            }
        } else {
            canvas.paragraph(WIDE.inset(8, 36), "No gear.", Colour::Grey);
        }
        canvas.hints(&[
            ("↑↓", "item"),
            ("1-6", "give and ready"),
            ("Enter", "to who gains most"),
            ("Esc", "back"),
        ]);
    }
}
