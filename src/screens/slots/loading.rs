//! Every saved game, with the moments that it can go back to. Only here is one erased.

use strum::Display;

use super::entry::{Entry, Holding, mod_advice};
use super::preview::Preview;
use super::shelf::Shelf;
use crate::content::Colour;
use crate::game::Mood;
use crate::hardware::keyboard::Key;
use crate::save::{Series, Slot, SlotName};
use crate::screens::canvas::MESSAGES;
use crate::screens::widgets::{Confirm, Menu};
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};

const NOTHING_THERE: &str = "There is nothing there to load.";
/// Where a moment is described, after its name.
const MOMENT_COLUMN: usize = 18;

/// None begins with the letter of a slot.
#[derive(Clone, Copy, PartialEq, Display)]
enum Action {
    Continue,
    #[strum(to_string = "Rewind to Safety")]
    Rewind,
    Backup,
    Erase,
}

pub(in crate::screens) struct Loading {
    shelf: Shelf,
    menu: Menu<Action>,
}

impl Loading {
    pub fn new(session: &mut Session) -> Response<Self> {
        let shelf = Shelf::new(session, read_entries)?;
        Ok(Self { menu: menu_for(shelf.highlighted()), shelf })
    }

    fn act(&self, session: &mut Session, action: Action) -> Response {
        let entry = self.shelf.highlighted();
        match (action, &entry.holding) {
            (Action::Erase, _) => Ok(Flow::open(confirm_erasing(entry))),
            (Action::Continue | Action::Rewind, Holding::Saved { .. }) => {
                // Another copy may have played on since the list was read.
                let saved = session.store.load(entry.slot, &session.content)?;
                let saved = saved.ok_or(NOTHING_THERE)?;
                session.load(if action == Action::Rewind { saved.rewound() } else { saved })?;
                Ok(Flow::Home)
            }
            (Action::Continue, Holding::NeedsMod(missing)) => Err(mod_advice(missing).into()),
            _ => {
                let backup = session.store.load_backup(entry.slot, &session.content)?;
                let backup = backup.ok_or(NOTHING_THERE)?;
                let day = backup.state.clock.now.day();
                let question = format!("Load this slot's backup, from day {day}?");
                Ok(Flow::open(Confirm::load(question, backup)))
            }
        }
    }

    /// Lists what each option would load, where there is no message to show.
    fn draw_moments(&self, canvas: &mut Canvas) {
        let entry = self.shelf.highlighted();
        let line = |(action, preview): (Action, &Preview)| {
            let colour =
                if action == self.menu.highlighted() { Colour::White } else { Colour::Grey };
            (action.to_string(), preview.moment(), colour)
        };
        let mod_name = moments(entry).next().and_then(|(_, preview)| preview.mod_name.clone());
        let mod_line = mod_name.map(|name| ("Mod".into(), name, Colour::Grey));
        let area = MESSAGES.inset(8, 2);
        for (row, (label, text, colour)) in moments(entry).map(line).chain(mod_line).enumerate() {
            let line = format!("{label:<MOMENT_COLUMN$}{text}");
            let line: String = line.chars().take(area.columns()).collect();
            canvas.text(area.corner().cell(0, row), line, colour);
        }
    }
}

/// The numbered slots and Quick, then each game's autosaves from the latest, then the lives.
fn read_entries(session: &mut Session) -> Vec<Entry> {
    let fixed = Slot::numbered().chain([Slot::Quick]);
    let mut entries: Vec<_> = fixed.map(|slot| Entry::read(session, slot)).collect();
    let by_age = session.store.slots_by_age();
    for series in [Series::Auto, Series::Deep] {
        let mut slots = by_age.iter().copied().filter(|slot| slot.series() == Some(series));
        // The Search's has a row even before there is one.
        let latest = slots.next().or((series == Series::Auto).then(|| series.first()));
        let name = SlotName::Latest(series);
        entries.extend(latest.map(|slot| Entry { name, ..Entry::read(session, slot) }));
        entries.extend(slots.map(|slot| Entry::read(session, slot)));
    }
    let lives = session.store.slots().into_iter().filter(|slot| slot.is_life());
    entries.extend(lives.map(|slot| Entry::read(session, slot)));
    entries
}

/// Each game that the slot can give, and the option that loads it.
fn moments(entry: &Entry) -> impl Iterator<Item = (Action, &Preview)> {
    let (latest, safe_moment) = match &entry.holding {
        Holding::Saved { latest, safe_moment } => (Some(latest), safe_moment.as_ref()),
        _ => (None, None),
    };
    let previews = [latest, safe_moment, entry.backup.as_ref()];
    let actions = [Action::Continue, Action::Rewind, Action::Backup];
    actions.into_iter().zip(previews).filter_map(|(action, preview)| Some((action, preview?)))
}

fn actions(entry: &Entry) -> Vec<Action> {
    let mut actions: Vec<_> = moments(entry).map(|(action, _)| action).collect();
    // Enter must never mean Erase until the player has pointed at it.
    if actions.is_empty() || matches!(entry.holding, Holding::NeedsMod(_)) {
        actions.insert(0, Action::Continue);
    }
    actions.extend((!entry.is_empty()).then_some(Action::Erase));
    actions
}

fn menu_for(entry: &Entry) -> Menu<Action> {
    Menu::bar(&actions(entry), Action::Continue)
}

fn confirm_erasing(&Entry { slot, name, .. }: &Entry) -> Confirm {
    let erase = move |session: &mut Session| {
        session.save_count += 1;
        let outcome = if session.autosave.slot() == Some(slot) {
            Err("That is the autosave of the game that you are playing.".into())
        } else {
            let erased = session.store.erase_unless_open(slot);
            erased.map_err(|error| format!("The game was not erased. {error}"))
        };
        match outcome {
            Ok(()) => session.tell(Mood::Plain, "The game is erased."),
            Err(refusal) => session.tell(Mood::Bad, &refusal),
        }
        Ok(Flow::Close)
    };
    Confirm::new(format!("Erase game {name} and its backup, for good?"), erase).warily()
}

impl Screen for Loading {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Load
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        if input == Input::Key(Key::Esc) {
            return Ok(Flow::Close);
        }
        session.log.clear_window();
        let slot = self.shelf.highlighted().slot;
        let is_chosen = self.shelf.handle(input);
        let is_named = is_chosen && matches!(input, Input::Key(Key::Char(_)));
        if is_named || self.shelf.highlighted().slot != slot {
            self.menu = menu_for(self.shelf.highlighted());
        }
        let action =
            if is_chosen { Some(self.menu.highlighted()) } else { self.menu.handle(input) };
        action.map_or(Ok(Flow::Stay), |action| self.act(session, action))
    }

    fn refresh(&mut self, session: &mut Session) {
        if self.shelf.refresh(session) {
            self.menu = menu_for(self.shelf.highlighted());
        }
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let entry = self.shelf.highlighted();
        match moments(entry).find(|&(action, _)| action == self.menu.highlighted()) {
            Some((_, preview))
                if matches!(entry.holding, Holding::Saved { .. } | Holding::Empty) =>
            {
                preview.draw(canvas)
            }
            _ => entry.draw(canvas),
        }
        self.shelf.draw(session, canvas, "Load a Saved Game");
        if session.log.window().next().is_none() {
            self.draw_moments(canvas);
        }
        self.menu.draw_bar(canvas);
        canvas.hints(&[("↑↓", "slot"), ("Enter", "choose"), ("←→", "options"), ("Esc", "back")]);
    }
}
