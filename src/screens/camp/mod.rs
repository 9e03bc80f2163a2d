//! The camp menu.

mod distribute;
mod formation;
mod order;
mod rest;

use strum::{Display, VariantArray};

use super::bestiary::Bestiary;
use super::journal::notepad;
use super::sheet::Sheet;
use super::slots::{Loading, Saving};
use super::views::draw_caption;
use super::widgets::{Confirm, LOWER_SIDE, Menu, PickMember, Reader, draw_party};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session, hints, spells};
use crate::content::{Colour, Style};
use crate::game::{Game, Halt, Member, Setting};
use crate::hardware::keyboard::Key;
use crate::rules::magic::casting;
use crate::text::counted;

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
enum Action {
    AlterOrder,
    Bestiary,
    #[strum(to_string = "Combat Form")]
    CombatFormation,
    Distribute,
    #[strum(to_string = "Heal and Rest")]
    Recover,
    LoadGame,
    #[strum(to_string = "Magic in Effect")]
    Blessings,
    Notepad,
    Rest,
    SaveGame,
    UseMagic,
    View,
    XitCamp,
    #[strum(to_string = "Exit to DOS")]
    Exit,
}

impl Action {
    fn explanation(self) -> &'static str {
        match self {
            Self::AlterOrder => "Alter Party Order: whoever leads meets trouble first.",
            Self::Bestiary => "Bestiary: the monsters that you have met.",
            Self::CombatFormation => {
                "Change Party Combat Formation: where each stands as a fight begins."
            }
            Self::Distribute => "Distribute Items: pool everything, and share it out afresh.",
            Self::Recover => {
                "Heal and Rest Until Well: cast cures, then rest for as long as is needed."
            }
            Self::LoadGame => "Load a Saved Game, and abandon this one.",
            Self::Blessings => "Magic Spells Affecting Party, and how long each will last.",
            Self::Notepad => "Notepad: every clue that you have found.",
            Self::Rest => "Rest: recover, and study new spells.",
            Self::SaveGame => "Save Game, in one of nine slots.",
            Self::UseMagic => "Use Magic: have someone cast a spell.",
            Self::View => "View a Character, and the items that they carry.",
            Self::XitCamp => "Leave camp, and go on.",
            Self::Exit => "Exit to DOS: stop playing for now.",
        }
    }
}

pub(super) struct Camp {
    menu: Menu<Action>,
}

impl Camp {
    pub fn new() -> Self {
        Self { menu: Menu::column(Action::VARIANTS, Action::XitCamp) }
    }

    pub fn pitch(session: &mut Session) -> Self {
        session.log.clear_window();
        Self::new()
    }
}

/// The camp's picture, with the party beside it. Under a roof, a town's is that of a dungeon.
fn draw_camp(session: &Session, canvas: &mut Canvas, highlighted: Option<Member>) {
    let game = &session.game;
    let is_day = !game.state().clock.now.is_night();
    let style = game.site().style(game.state().place.at);
    let is_roofed =
        style.and_then(|it| canvas.looks.styles.get(it.0)).is_some_and(Style::is_roofed);
    let setting = match game.map().setting {
        Setting::Town if is_roofed => Setting::Dungeon,
        setting => setting,
    };
    let picture = match setting {
        _ if game.state().march.lodged => "inn-room",
        Setting::Outdoors if is_day => "camp-by-day",
        Setting::Outdoors => "camp",
        Setting::Town if is_day => "camp-town-by-day",
        Setting::Town => "camp-town",
        Setting::Dungeon => "camp-dungeon",
    };
    canvas.named_group_picture(picture, game);
    if !is_day || setting == Setting::Dungeon {
        canvas.flicker();
    }
    canvas.stage(session);
    draw_party(canvas, game, highlighted);
    let time = game.state().clock.now;
    draw_caption(
        canvas,
        &format!(
            "{}: day {}, {time}",
            if game.state().march.lodged { "The inn" } else { "Camp" },
            time.day()
        ),
    );
}

fn party_effects(game: &Game) -> Reader {
    let active = game.party().effects.turns_left.iter().filter(|(_, turns)| **turns > 0);
    let mut lines: Vec<_> = active
        .map(|(party_effect, turns)| {
            (
                Colour::White,
                format!(
                    "{:<20}{:>11} remaining",
                    party_effect.to_string(),
                    counted(*turns, "turn")
                ),
            )
        })
        .collect();
    if lines.is_empty() {
        lines.push((Colour::Grey, "None.".into()));
    }
    Reader::new("Magic Spells Affecting Party", lines)
}

impl Screen for Camp {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Camp
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        if let Input::Member(who) = input {
            return Ok(Flow::open(Sheet::new(who, Halt::Encamped)));
        }
        if matches!(input, Input::Key(Key::Left | Key::Right)) {
            let across = self.menu.highlighted() as usize + Action::VARIANTS.len() / 2;
            self.menu.point_at(Action::VARIANTS[across % Action::VARIANTS.len()]);
        }
        let Some(action) = self.menu.handle(input) else { return Ok(Flow::Stay) };
        Ok(match action {
            Action::AlterOrder => Flow::open(order::Ordering::default()),
            Action::Bestiary => Flow::open(Bestiary::default()),
            Action::CombatFormation => Flow::open(formation::Formation::default()),
            Action::Distribute => Flow::open(distribute::Distribution::new(session)),
            Action::Recover => rest::recover(session)?,
            Action::LoadGame => Flow::open(Loading::new(session)?),
            Action::Blessings => Flow::open(party_effects(&session.game)),
            Action::Notepad => Flow::open(notepad(&session.game)),
            Action::Rest => rest::plan(session)?,
            Action::SaveGame => Flow::open(Saving::new(session)?),
            Action::UseMagic => {
                let caster = session
                    .game
                    .party()
                    .able()
                    .find(|&who| {
                        casting::spell_sources(session.game.member(who), session.rules())
                            .next()
                            .is_some()
                    })
                    .unwrap_or(session.active);
                Flow::open(PickMember::new("Who will cast?", caster, |session, who| {
                    spells::list(session, who, Halt::Encamped).map(Flow::Swap)
                }))
            }
            Action::View => Flow::open(PickMember::new("View whom?", session.active, |_, who| {
                Ok(Flow::swap(Sheet::new(who, Halt::Encamped)))
            })),
            Action::XitCamp => {
                session.game.break_camp();
                session.log.clear_window();
                Flow::Close
            }
            Action::Exit => Flow::open(Confirm::exit_to_dos(session)),
        })
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_camp(session, canvas, None);
        self.menu.draw_columns(canvas, LOWER_SIDE.inset(0, 8), Action::VARIANTS.len() / 2);
        canvas.prompt(self.menu.highlighted().explanation());
        canvas.hints(&hints::column("leave camp"));
    }
}
