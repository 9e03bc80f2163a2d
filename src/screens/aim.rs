//! The Aim menu, and aiming by hand.

use strum::{Display, VariantArray};

use super::battlefield::bearings::Bearings;
use super::battlefield::field::{self, FieldView};
use super::battlefield::{marks, panel};
use super::canvas::MENU_LINE;
use super::widgets::{Confirm, Menu};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::content::Colour;
use crate::game::Refusal;
use crate::gfx::Point;
use crate::hardware::keyboard::Key;
use crate::rules::combat::{
    Aim, AimedAction, Battle, Blast, FIELD_SIZE, FighterId, Order, Side, ai, is_landing, odds,
    sight,
};
use crate::rules::magic::{CreatureEffect, Effect, Source, casting};
use crate::rules::{Creature, Direction, Rules, Square};

/// Clear of the menu's last option.
const OUTLOOK: Point = MENU_LINE.corner().cell(46, 0);

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Action {
    Next,
    Previous,
    Select,
    Manual,
    Exit,
}

pub(super) struct Aiming {
    aim: Aim,
    /// What Next and Previous go round, from the first choice.
    stops: Vec<Square>,
    cursor: Square,
    manual: bool,
    menu: Menu<Action>,
}

/// Those whom Next and Previous visit: foes and then friends, each nearest first.
fn targets(rules: &Rules, battle: &Battle) -> Vec<FighterId> {
    let from = battle.actor().at;
    let mut seen: Vec<_> =
        battle.roster.present().filter(|&(id, _)| sight::is_known(battle, rules, id)).collect();
    seen.sort_by_key(|(_, fighter)| {
        (fighter.side == Side::Party, fighter.is_thing(), fighter.body().range_to(from))
    });
    seen.into_iter().map(|(id, _)| id).collect()
}

fn seen_at(rules: &Rules, battle: &Battle, square: Square) -> Option<FighterId> {
    battle.roster.occupant(square).filter(|&id| sight::is_known(battle, rules, id))
}

/// Whether an action is a cure, which no one would mean for a foe.
fn is_helpful(rules: &Rules, user: &Creature, aim: Aim) -> bool {
    let cures = |it: &Effect| {
        matches!(
            it,
            Effect::Creature(CreatureEffect::Heal(_))
                | Effect::Creature(CreatureEffect::Cure(_))
                | Effect::Creature(CreatureEffect::Relieve(..))
        )
    };
    matches!(aim, Aim::Invoke(source) if casting::power(user, rules, source).is_ok_and(|it| it.has_effect(cures)))
}

fn landings(rules: &Rules, battle: &Battle) -> Vec<Square> {
    Square::board(FIELD_SIZE).filter(|&square| is_landing(battle, rules, square)).collect()
}

impl Aiming {
    /// Asks for a target, unless the action has only one that it could mean.
    pub fn begin(session: &mut Session, aim: Aim) -> Response {
        let (rules, battle) = (session.rules(), session.game.battle().ok_or(Refusal::NotNow)?);
        let action = AimedAction::new(battle, rules, aim);
        action.check()?;
        let me = battle.actor();
        if !action.area().needs_aim() || action.reach() == Some(0) {
            return Self::fire(session, aim, me.at);
        }
        let cursor = Self::first_choice(rules, battle, aim).unwrap_or(me.at);
        let mut stops = match aim {
            Aim::Jump => landings(rules, battle),
            _ => targets(rules, battle)
                .into_iter()
                .map(|id| battle[id].body().nearest(me.at))
                .collect(),
        };
        stops.sort_by_key(|&square| square != cursor);
        let menu = Menu::bar(Action::VARIANTS, Action::Exit);
        Ok(Flow::open(Self { aim, stops, cursor, manual: false, menu }))
    }

    fn first_choice(rules: &Rules, battle: &Battle, aim: Aim) -> Option<Square> {
        let (me, targets) = (battle.actor(), targets(rules, battle));
        if aim == Aim::Jump {
            let foe = battle[*targets.first()?].at;
            return landings(rules, battle).into_iter().min_by_key(|square| square.steps_to(foe));
        }
        let best = ai::best_target(battle, rules, aim).filter(|id| targets.contains(id));
        if best.is_none() && is_helpful(rules, &me.creature, aim) {
            return Some(me.at);
        }
        best.or(targets.first().copied()).map(|id| battle[id].body().nearest(me.at))
    }

    fn fire(session: &mut Session, aim: Aim, square: Square) -> Response {
        let who = session.game.battle().ok_or(Refusal::NotNow)?.active();
        session.game.command(Order::Act(aim, square))?;
        // An item's slot may come to hold something else.
        if !matches!(aim, Aim::Jump | Aim::Pray | Aim::Invoke(Source::Item(_) | Source::Hurled(_)))
            && let Some(last) = session.last_aims.get_mut(who.0)
        {
            *last = Some(aim);
        }
        Ok(Flow::Home)
    }

    fn point_at(&mut self, battle: &Battle, square: Square) {
        if battle.field.ground(square).is_some() {
            self.cursor = square;
        }
    }

    fn cycle(&mut self, forward: bool) {
        let (at, count) = (self.stops.iter().position(|&it| it == self.cursor), self.stops.len());
        let next = at.map_or(0, |at| (at + if forward { 1 } else { count - 1 }) % count);
        self.cursor = self.stops.get(next).copied().unwrap_or(self.cursor);
    }

    /// What firing now would come to, or why it would come to nothing. It gives away no unseen foe.
    fn outlook(&self, rules: &Rules, battle: &Battle) -> Result<String, String> {
        let from = battle.actor().at;
        let to = AimedAction::new(battle, rules, self.aim).point_of(self.cursor);
        let range = from.range_to(to);
        match AimedAction::new(battle, rules, self.aim).reach() {
            _ if self.aim == Aim::Jump && is_landing(battle, rules, self.cursor) => {
                Ok("Room to land".into())
            }
            _ if self.aim == Aim::Jump => Err("No jump ends there".into()),
            Some(reach) if i32::from(range) > reach => {
                Err(format!("Range {range} of {reach}: too far"))
            }
            _ if battle.field.obstruction(from, to).is_some() => {
                Err(format!("Range {range}: a wall is in the way"))
            }
            _ if self.aim == Aim::Fire && battle.field.shelters(from, to) => {
                Ok(format!("Range {range}: behind cover"))
            }
            _ => Ok(format!("Range {range}: clear")),
        }
    }

    /// Who is in the area, if it has one.
    fn catch(
        &self,
        rules: &Rules,
        battle: &Battle,
        victims: &[(FighterId, odds::Odds)],
    ) -> Option<(String, Colour)> {
        let count =
            |side, noun| match victims.iter().filter(|(id, _)| battle[*id].side == side).count() {
                0 => format!("no {noun}"),
                1 => format!("1 {noun}"),
                many => format!("{many} {noun}s"),
            };
        let has_friend = victims.iter().any(|(id, _)| battle[*id].side == Side::Party);
        let words =
            format!("Takes in {}, {}", count(Side::Monsters, "foe"), count(Side::Party, "friend"));
        let is_spread = AimedAction::new(battle, rules, self.aim).area().is_spread();
        (is_spread && self.aim != Aim::Jump)
            .then_some((words, if has_friend { Colour::Yellow } else { Colour::Green }))
    }

    fn draw_line_of_fire(
        &self,
        session: &Session,
        canvas: &mut Canvas,
        from: Square,
        colour: Colour,
    ) {
        let between = from.line_to(self.cursor).filter(|&square| square != self.cursor);
        for area in between.filter_map(|square| session.camera.area_of(square)) {
            canvas.fill(area.centre(6, 6), Colour::Black);
            canvas.fill(area.centre(4, 4), colour);
        }
    }

    /// A blast marks the ground. Anything else marks its victims, so it must leave out the unseen.
    fn draw_footprint(&self, session: &Session, canvas: &mut Canvas, battle: &Battle) {
        let action = AimedAction::new(battle, session.rules(), self.aim);
        let spread = action.area();
        let is_seen = |square| seen_at(session.rules(), battle, square).is_some();
        let mut marked = match self.aim {
            Aim::Jump => landings(session.rules(), battle),
            _ => {
                Blast::new(battle, spread, action.point_of(self.cursor)).footprint(session.rules())
            }
        };
        if !spread.is_spread() {
            marked.retain(|&square| is_seen(square) && is_seen(self.cursor));
        }
        for area in marked.into_iter().filter_map(|square| session.camera.area_of(square)) {
            canvas.dither(area, Colour::Yellow, 13);
            canvas.border(area, 1, Colour::Yellow);
        }
    }
}

impl Screen for Aiming {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Aim
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let battle = session.game.battle().ok_or(Refusal::NotNow)?;

        match (input, input.arrow()) {
            (Input::Square(square), _) if square == self.cursor => {
                return Self::fire(session, self.aim, square);
            }
            (Input::Square(square), _) => self.point_at(battle, square),
            (_, Some(way)) if self.manual => self.point_at(battle, self.cursor.step(way)),
            (_, Some(way)) => self.cycle(matches!(way, Direction::East | Direction::South)),
            (Input::Key(Key::Enter), _) => return Self::fire(session, self.aim, self.cursor),
            (Input::Key(Key::Tab), _) => session.camera.shows_all ^= true,
            (Input::Key(Key::Esc), _) if self.manual => self.manual = false,
            _ => match self.menu.handle(input) {
                Some(action @ (Action::Next | Action::Previous)) => {
                    self.cycle(action == Action::Next)
                }
                Some(Action::Select) => return Self::fire(session, self.aim, self.cursor),
                Some(Action::Manual) => self.manual = true,
                Some(Action::Exit) if matches!(self.aim, Aim::Invoke(_)) => {
                    return Ok(Flow::open(Confirm::new("Abort the spell?", |_| Ok(Flow::Home))));
                }
                Some(Action::Exit) => return Ok(Flow::Home),
                None => {}
            },
        }
        Ok(Flow::Stay)
    }

    fn refresh(&mut self, session: &mut Session) {
        session.log.follow();
        session.camera.look_at(self.cursor, 1);
        session.camera.cursor = self.cursor;
        self.menu.point_at(Action::Select);
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (rules, Some(battle)) = (session.rules(), session.game.battle()) else { return };
        let view = FieldView::of(rules, battle);
        let actor = battle.active();
        let outlook = self.outlook(rules, battle);
        let colour = if outlook.is_ok() { Colour::Green } else { Colour::Red };
        let mut victims = odds::of_action(battle, rules, self.aim, self.cursor);
        victims.retain(|&(id, _)| sight::is_known(battle, rules, id));
        field::draw_ground(session, canvas, battle, &view);
        field::draw_fighters(session.camera, canvas, &view);
        field::outline(session.camera, canvas, &view.tokens[actor.0], Colour::White);
        self.draw_line_of_fire(session, canvas, battle[actor].at, colour);
        self.draw_footprint(session, canvas, battle);
        if let Some(area) = session.camera.area_of(self.cursor) {
            canvas.border(area, if session.camera.shows_all { 2 } else { 3 }, colour);
        }
        for &(id, odds) in &victims {
            marks::draw_odds(session.camera, canvas, battle[id].body(), odds);
        }
        canvas.description.push(Bearings { battle, rules }.aimed_at(self.cursor));
        canvas.stage(session);
        let subject = seen_at(rules, battle, self.cursor).unwrap_or(actor);
        let odds = victims.iter().find(|(id, _)| *id == subject).map(|&(_, odds)| ("Chance", odds));
        panel::draw(session, canvas, battle, &view, subject, odds);
        if self.manual {
            canvas.prompt("Aiming by hand");
            canvas.hints(&[("↑↓←→", "aim"), ("Enter", "select"), ("Esc", "menu")]);
        } else {
            self.menu.draw_bar(canvas);
            canvas.hints(&[
                ("←→", "target"),
                ("Enter", "select"),
                ("Tab", session.camera.hint()),
                ("Esc", "exit"),
            ]);
        }
        let (outlook, colour) = match outlook {
            Ok(words) => self.catch(rules, battle, &victims).unwrap_or((words, colour)),
            Err(words) => (words, colour),
        };
        canvas.text(OUTLOOK, outlook, colour);
    }
}
