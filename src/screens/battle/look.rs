//! Looking the foes over: where each can strike next turn, and how a blow at it would go.

use crate::content::Colour;
use crate::game::Refusal;
use crate::hardware::keyboard::Key;
use crate::rules::combat::{Battle, FighterId, odds, sight};
use crate::rules::{self, Rules};
use crate::screens::battlefield::bearings::Bearings;
use crate::screens::battlefield::field::{self, FieldView};
use crate::screens::battlefield::{marks, panel};
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};

pub(super) struct Look {
    /// Nearest first. There is at least one.
    foes: Vec<FighterId>,
    at: usize,
}

impl Look {
    pub fn open(battle: &Battle, rules: &Rules) -> Response {
        let mut foes: Vec<_> = sight::known_foes(battle, rules).collect();
        foes.sort_by_key(|&id| battle[id].at.steps_to(battle.actor().at));
        foes.first().ok_or(rules::Refusal::NoFoeInSight)?;
        Ok(Flow::open(Self { foes, at: 0 }))
    }
}

impl Screen for Look {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Look
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let (battle, count) = (session.game.battle().ok_or(Refusal::NotNow)?, self.foes.len());
        match input {
            Input::Key(Key::Right | Key::Down) => self.at = (self.at + 1) % count,
            Input::Key(Key::Left | Key::Up) => self.at = (self.at + count - 1) % count,
            Input::Key(Key::Tab) => session.camera.shows_all ^= true,
            Input::Key(Key::Esc | Key::Enter) => return Ok(Flow::Close),
            Input::Square(square) => {
                self.at = self
                    .foes
                    .iter()
                    .position(|&id| battle[id].body().contains(square))
                    .unwrap_or(self.at);
            }
            _ => {}
        }
        Ok(Flow::Stay)
    }

    fn refresh(&mut self, session: &mut Session) {
        session.log.follow();
        if let Some(battle) = session.game.battle() {
            session.camera.look_at(battle[self.foes[self.at]].at, 1);
        }
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (rules, Some(battle)) = (session.rules(), session.game.battle()) else { return };
        let (view, foe) = (FieldView::of(rules, battle), self.foes[self.at]);
        canvas.description.push(Bearings { battle, rules }.fighter(&battle[foe]));
        field::draw_ground(session, canvas, battle, &view);
        marks::draw_threat(session.camera, canvas, battle, rules, foe);
        field::draw_fighters(session.camera, canvas, &view);
        field::outline(session.camera, canvas, &view.tokens[battle.active().0], Colour::White);
        field::outline(session.camera, canvas, &view.tokens[foe.0], Colour::Yellow);
        canvas.stage(session);
        let blows = odds::of_blows(battle, rules, foe, battle.actor().at);
        panel::draw(session, canvas, battle, &view, foe, Some(("Your blow", blows)));
        canvas.prompt("The hatched squares are those that it could strike on its next turn.");
        canvas.hints(&[("←→", "foe"), ("Tab", session.camera.hint()), ("Esc", "back")]);
    }
}
