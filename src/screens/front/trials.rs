//! Arenas that have been won, to be fought again for their own sake.

use std::sync::Arc;

use strum::VariantArray;

use crate::content::Colour;
use crate::game::{Arena, Game, Mood, Refusal, State, World};
use crate::gfx::{Figure, Rect};
use crate::hardware::keyboard::Key;
use crate::rules::combat::Verdict;
use crate::rules::{Id, Ruleset};
use crate::save::laurels;
use crate::screens::canvas::{SIDE, VIEW, VIEW_LIST};
use crate::screens::widgets::List;
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::sound::Cue;

const PORTRAIT: Rect = Rect::new(SIDE.x + 68, SIDE.y + 36, 144, 144);
const WORDS: Rect = Rect::new(SIDE.x + 8, PORTRAIT.y + 152, SIDE.width - 16, 144);

struct Trial {
    world: Arc<World>,
    arena: Id<Arena>,
    /// The game in which it was won, as it was before the fight.
    state: State,
}

pub(in crate::screens) struct Trials {
    trials: Vec<Trial>,
    list: List,
}

impl Trials {
    /// A file that cannot be read costs only its own arena, and is told of.
    pub fn new(session: &mut Session) -> Response<Self> {
        let (content, mut trials) = (session.content.clone(), Vec::new());
        for &ruleset in Ruleset::VARIANTS {
            let world = content.world_of(ruleset)?;
            for (arena, _) in world.arenas.iter() {
                match laurels::load(&mut session.store, &content, world, arena) {
                    Ok(won) => {
                        trials.extend(won.map(|state| Trial { world: world.clone(), arena, state }))
                    }
                    Err(error) => session.tell(Mood::Bad, &error.to_string()),
                }
            }
        }
        trials.sort_by_key(|it| {
            (it.world.ruleset as u8, it.world.maps[it.world.arenas[it.arena].map].level)
        });
        Ok(Self { trials, list: List::default() })
    }
}

/// Ends a trial, whether or not it has been fought out, and goes back to the list.
pub(in crate::screens) fn conclude(session: &mut Session) -> Response {
    let battle = session.game.battle().ok_or(Refusal::NotNow)?;
    let (verdict, rounds, arena) = (battle.verdict(), battle.round(), session.game.arena());
    session.playing = false;
    session.log.clear_window();
    let mut trials = Trials::new(session)?;
    let is_it =
        |it: &Trial| (it.world.ruleset, Some(it.arena)) == (session.game.state().ruleset, arena);
    trials.list = List::starting_at(trials.trials.iter().position(is_it).unwrap_or(0));
    match verdict {
        Some(Verdict::Victory) => session.tell(Mood::Good, &format!("Won, in round {rounds}.")),
        _ => session.tell(Mood::Bad, &format!("Lost, in round {rounds}. No harm done.")),
    }
    Ok(Flow::Restart(Box::new(trials)))
}

impl Screen for Trials {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Trials
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        if let Some(index) = self.list.handle(input, self.trials.len()) {
            let Trial { world, arena, state } = &self.trials[index];
            session.begin_trial(|seed| Game::trial(world.clone(), state, *arena, seed));
        }
        Ok(if input == Input::Key(Key::Esc) { Flow::MainMenu } else { Flow::Stay })
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        canvas.stage(session);
        canvas.heading(VIEW, "Battles Won");
        let row = |it: &Trial| {
            let arena = &it.world.arenas[it.arena];
            (if arena.is_master { Colour::White } else { Colour::Grey }, arena.name.clone())
        };
        self.list.draw(canvas, VIEW_LIST, self.trials.iter().map(row));
        if let Some(Trial { world, arena, .. }) = self.list.pick(&self.trials) {
            let arena = &world.arenas[*arena];
            canvas.heading(SIDE, &world.maps[arena.map].name);
            canvas.fill(PORTRAIT, Colour::Stone);
            for chief in arena.foes().take(1) {
                canvas.figure(Figure::new(world.rules.monsters[chief].art, PORTRAIT));
            }
            canvas.paragraph(WORDS, &arena.about, Colour::Grey);
        }
        canvas.advice(
            session,
            "Fight one again, with the party as it was that day. Nothing is won or lost by it.",
        );
        canvas.hints(&[("↑↓", "battle"), ("Enter", "fight"), ("Esc", "back")]);
    }

    fn music(&self, _: &Session) -> Option<Cue> {
        Some(Cue::Song("title".into()))
    }
}
