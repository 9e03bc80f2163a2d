//! The list of saved games, for loading and for saving.

use super::canvas::{SIDE, VIEW};
use super::log::Line;
use super::views::draw_view;
use super::widgets::{Confirm, List};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::content::Colour;
use crate::game::{Death, Game, Mood};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::calling;
use crate::save::{SavedGame, Slot};
use crate::text::FileError;

const ROWS: Rect = Rect { y: 40, height: 176, ..SIDE };
const DETAILS: Rect = Rect::new(360, 226, 264, 116);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Load,
    Save,
}

enum Holding {
    Empty,
    /// The game is kept ready so that its view can be drawn.
    Saved {
        game: Box<Game>,
        saved: Box<SavedGame>,
    },
    Damaged(FileError),
}

pub(super) struct Slots {
    purpose: Purpose,
    slots: Vec<(Slot, Holding)>,
    /// The session's count of saves when the slots were read.
    save_count: u64,
    list: List,
}

fn read_slots(session: &mut Session, purpose: Purpose) -> Vec<(Slot, Holding)> {
    let content = &session.content;
    let mut read = |slot| match session.store.load(slot, content) {
        Ok(None) => Holding::Empty,
        Ok(Some(saved)) => Holding::Saved {
            game: Box::new(content.resume(saved.state.clone())),
            saved: Box::new(saved),
        },
        Err(error) => Holding::Damaged(error),
    };
    Slot::all()
        .filter(|slot| purpose == Purpose::Load || matches!(slot, Slot::Numbered(_)))
        .map(|slot| (slot, read(slot)))
        .filter(|it| !matches!(it, (Slot::Deep | Slot::Life(_), Holding::Empty)))
        .collect()
}

impl Slots {
    pub fn new(session: &mut Session, purpose: Purpose) -> Response<Self> {
        session.check_forgiving()?;
        session.log.clear_window();
        let slots = read_slots(session, purpose);
        Ok(Self { purpose, slots, save_count: session.save_count, list: List::default() })
    }

    fn choose(&self, session: &mut Session, index: usize) -> Response {
        let (slot, ref holding) = self.slots[index];
        match (self.purpose, holding) {
            (Purpose::Save, Holding::Empty) => save(session, slot),
            (Purpose::Save, _) => {
                Ok(Flow::swap(Confirm::new(format!("Overwrite game {slot}?"), move |session| {
                    save(session, slot)
                })))
            }
            (Purpose::Load, Holding::Saved { saved, .. }) => {
                session.restore((**saved).clone());
                Ok(Flow::Home)
            }
            (Purpose::Load, _) => {
                let backup = session
                    .store
                    .load_backup(slot, &session.content)?
                    .ok_or("There is nothing there to load.")?;
                let question =
                    format!("Load this slot's backup, from day {}?", backup.state.clock.now.day());
                Ok(Flow::open(Confirm::load(question, backup)))
            }
        }
    }
}

fn save(session: &mut Session, slot: Slot) -> Response {
    session.save(slot).map_err(|error| format!("The game could not be written. {error}"))?;
    session.tell(Mood::Good, &format!("Saved as game {slot}."));
    Ok(Flow::Close)
}

impl Screen for Slots {
    fn name(&self, _: &Session) -> ScreenName {
        if self.purpose == Purpose::Load { ScreenName::Load } else { ScreenName::Save }
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let chosen = match input {
            Input::Key(Key::Esc) => return Ok(Flow::Close),
            Input::Key(key @ Key::Char(_)) => self.slots.iter().position(|(slot, _)| {
                slot.to_string().to_lowercase().chars().next() == key.shortcut()
            }),
            _ => self.list.handle(input, self.slots.len()),
        };
        let Some(index) = chosen else { return Ok(Flow::Stay) };
        self.list = List::starting_at(index);
        self.choose(session, index)
    }

    /// A quick save can be made while the list is open.
    fn refresh(&mut self, session: &mut Session) {
        if self.save_count != session.save_count {
            self.save_count = session.save_count;
            self.slots = read_slots(session, self.purpose);
        }
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        match self.list.pick(&self.slots) {
            Some((_, Holding::Saved { game, saved })) => {
                draw_preview(canvas, game, saved.seconds_played)
            }
            Some((_, Holding::Damaged(error))) => {
                let left = canvas.paragraph(VIEW.inset(16, 32), &error.to_string(), Colour::Yellow);
                if self.purpose == Purpose::Load {
                    let advice = "Press Enter to try the backup.";
                    canvas.paragraph(left.inset(0, 16), advice, Colour::White);
                }
            }
            _ => canvas.placeholder("Empty"),
        }
        let title = match self.purpose {
            Purpose::Load => "Load a Saved Game",
            Purpose::Save => "Save Game",
        };
        let rows = self.slots.iter().map(|(slot, holding)| row(*slot, holding));
        canvas.stage(session);
        canvas.heading(SIDE, title);
        self.list.draw(canvas, ROWS, rows);
        canvas.rule(Rect { y: ROWS.bottom() + 4, ..SIDE });
        canvas.hints(&[("↑↓", "slot"), ("Enter", "choose"), ("1-9", "choose"), ("Esc", "back")]);
    }
}

fn row(slot: Slot, holding: &Holding) -> Line {
    let (colour, contents) = match holding {
        Holding::Empty => (Colour::Grey, "-".into()),
        Holding::Damaged(_) => (Colour::Red, "Damaged".into()),
        Holding::Saved { game, .. } => {
            let day = format!("Day {}", game.state().clock.now.day());
            (Colour::White, format!("{:<17.17} {day:>8}", whereabouts(game)))
        }
    };
    (colour, format!("{:<6}{contents}", slot.to_string()))
}

fn whereabouts(game: &Game) -> String {
    match game.map().depth {
        _ if !game.world().has_floors() => game.map().name.clone(),
        0 if game.site().is_on_quest() => "Depths: the quest".into(),
        0 => "Depths: the town".into(),
        depth => format!("Depths: floor {depth}"),
    }
}

/// What the saved party sees, and who is in it.
fn draw_preview(canvas: &mut Canvas, game: &Game, seconds_played: u32) {
    draw_view(game, canvas);
    canvas.hotspots.clear();
    let played = format!("{}h {:02}m", seconds_played / 3600, seconds_played / 60 % 60);
    let label = match game.state().delve.death {
        Death::Forgiving => "Played",
        Death::Permanent => "Permanent death. Played",
    };
    canvas.entry(DETAILS.corner(), DETAILS.columns(), label, played, Colour::White);
    for (row, member) in (1..).zip(&game.party().members) {
        let rank = calling::name_or_class(member, game.rules())
            .map(|trade| format!("{trade} {:>2}", member.level));
        let at = DETAILS.corner().cell(0, row);
        canvas.entry(at, DETAILS.columns(), &member.name, rank.unwrap_or_default(), Colour::White);
    }
}
