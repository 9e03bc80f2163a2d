//! The list of saved games, for loading and for saving.

use super::canvas::{SIDE, VIEW};
use super::views::draw_view;
use super::widgets::{Confirm, List};
use super::{Canvas, Desk, Flow, Input, Response, Screen, ScreenName};
use crate::content::Colour;
use crate::game::{Game, Member, Mood};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::save::{SavedGame, Slot};
use crate::text::FileError;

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
        seconds_played: u32,
    },
    Damaged(FileError),
}

pub(super) struct Slots {
    purpose: Purpose,
    slots: Vec<(Slot, Holding)>,
    /// The desk's count of saves when the slots were read.
    save_count: u64,
    list: List,
}

fn read_slots(desk: &mut Desk, purpose: Purpose) -> Vec<(Slot, Holding)> {
    let world = &desk.content.world;
    let mut read = |slot| match desk.store.load(slot, world) {
        Ok(None) => Holding::Empty,
        Ok(Some(SavedGame { state, seconds_played })) => {
            Holding::Saved { game: Box::new(Game::resume(world.clone(), state)), seconds_played }
        }
        Err(error) => Holding::Damaged(error),
    };
    Slot::all()
        .filter(|slot| purpose == Purpose::Load || matches!(slot, Slot::Numbered(_)))
        .map(|slot| (slot, read(slot)))
        .collect()
}

impl Slots {
    pub fn new(desk: &mut Desk, purpose: Purpose) -> Self {
        desk.log.clear_window();
        let slots = read_slots(desk, purpose);
        Self { purpose, slots, save_count: desk.save_count, list: List::default() }
    }

    fn choose(&self, desk: &mut Desk, index: usize) -> Response {
        let (slot, holding) = (self.slots[index].0, &self.slots[index].1);
        match (self.purpose, holding) {
            (Purpose::Save, Holding::Empty) => save(desk, slot),
            (Purpose::Save, _) => {
                Ok(Flow::swap(Confirm::new(format!("Overwrite game {slot}?"), move |desk| {
                    save(desk, slot)
                })))
            }
            (Purpose::Load, Holding::Saved { game, seconds_played }) => {
                desk.restore(SavedGame {
                    state: game.state().clone(),
                    seconds_played: *seconds_played,
                });
                Ok(Flow::Home)
            }
            (Purpose::Load, _) => {
                let backup = desk
                    .store
                    .load_backup(slot, &desk.content.world)?
                    .ok_or("There is nothing there to load.")?;
                let question =
                    format!("Load this slot's backup, from day {}?", backup.state.time.day());
                Ok(Flow::open(Confirm::load(question, backup)))
            }
        }
    }
}

fn save(desk: &mut Desk, slot: Slot) -> Response {
    desk.save(slot).map_err(|error| format!("The game could not be written. {error}"))?;
    desk.tell(Mood::Good, &format!("Saved as game {slot}."));
    Ok(Flow::Close)
}

impl Screen for Slots {
    fn name(&self, _: &Desk) -> ScreenName {
        if self.purpose == Purpose::Load { ScreenName::Load } else { ScreenName::Save }
    }

    fn input(&mut self, desk: &mut Desk, input: Input) -> Response {
        let chosen = match input {
            Input::Key(Key::Esc) => return Ok(Flow::Close),
            Input::Key(key @ Key::Char(_)) => self.slots.iter().position(|(slot, _)| {
                slot.to_string().to_lowercase().chars().next() == key.shortcut()
            }),
            _ => self.list.handle(input, self.slots.len()),
        };
        let Some(index) = chosen else { return Ok(Flow::Stay) };
        self.list = List::starting_at(index);
        self.choose(desk, index)
    }

    /// A quick save can be made while the list is open.
    fn refresh(&mut self, desk: &mut Desk) {
        if self.save_count != desk.save_count {
            self.save_count = desk.save_count;
            self.slots = read_slots(desk, self.purpose);
        }
    }

    fn draw(&self, desk: &Desk, canvas: &mut Canvas) {
        let details = Rect::new(360, 226, 264, 116);
        match self.list.pick(&self.slots) {
            Some((_, Holding::Saved { game, seconds_played })) => {
                draw_view(game, canvas);
                canvas.hotspots.clear();
                canvas.entry(
                    details.corner(),
                    33,
                    "Played",
                    format!("{}h {:02}m", seconds_played / 3600, seconds_played / 60 % 60),
                    Colour::White,
                );
                for who in Member::all() {
                    let member = game.member(who);
                    let rank = member.class().map(|class| format!("{class} {:>2}", member.level));
                    canvas.entry(
                        details.corner().cell(0, 1 + who.index()),
                        33,
                        &member.name,
                        rank.unwrap_or_default(),
                        Colour::White,
                    );
                }
            }
            Some((_, Holding::Damaged(error))) => {
                let left = canvas.paragraph(VIEW.inset(16, 32), &error.to_string(), Colour::Yellow);
                if self.purpose == Purpose::Load {
                    canvas.paragraph(
                        left.inset(0, 16),
                        "Press Enter to try the backup.",
                        Colour::White,
                    );
                }
            }
            _ => canvas.centred(VIEW.inset(0, 160), "Empty", Colour::Grey),
        }
        canvas.stage(desk);
        canvas.heading(
            SIDE,
            if self.purpose == Purpose::Load { "Load a Saved Game" } else { "Save Game" },
        );
        let row = |(slot, holding): &(Slot, Holding)| match holding {
            Holding::Empty => (Colour::Grey, format!("{:<6}-", slot.to_string())),
            Holding::Damaged(_) => (Colour::Red, format!("{:<6}Damaged", slot.to_string())),
            Holding::Saved { game, .. } => (
                Colour::White,
                format!(
                    "{:<6}{:<17.17} {:>8}",
                    slot.to_string(),
                    game.map().name,
                    format!("Day {}", game.state().time.day())
                ),
            ),
        };
        self.list.draw(
            canvas,
            Rect { y: 40, height: 176, ..SIDE },
            &self.slots.iter().map(row).collect::<Vec<_>>(),
        );
        canvas.rule(Rect { y: 220, ..SIDE });
        canvas.hints(&[("↑↓", "slot"), ("Enter", "choose"), ("1-9", "choose"), ("Esc", "back")]);
    }
}
