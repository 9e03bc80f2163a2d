//! The combat screen: the menu, moving, and the quick fight.

mod beat;
mod control;
mod director;
mod goals;
mod look;
mod narration;
mod orders;
mod playback;
mod shortcuts;

use control::Control;
use look::Look;
use orders::Orders;
use playback::Playback;
use shortcuts::Charge;
use strum::{Display, VariantArray};

use super::aim::Aiming;
use super::battlefield::bearings::Bearings;
use super::battlefield::{field, marks, panel};
use super::front::trials;
use super::sheet::Sheet;
use super::widgets::{Confirm, Menu};
use super::{Canvas, Flow, Input, Pace, Response, Screen, ScreenName, Session, spells};
use crate::content::Colour;
use crate::game::{Game, Halt, Member, Mood, Refusal};
use crate::hardware::keyboard::Key;
use crate::rules::combat::odds::Odds;
use crate::rules::combat::{
    Aim, AimedAction, Battle, Field, FighterId, Order, Side, Verdict, Walker, odds, sight,
};
use crate::rules::{self, Direction, Intrinsics, Rules, Square, Traits, calling, prayer};
use crate::save::laurels;
use crate::sound::Cue;

/// A quick fight is shown this many times as fast.
const QUICK_HASTE: u32 = 4;

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
enum Action {
    Move,
    Cast,
    Fire,
    TurnUndead,
    Jump,
    Pray,
    View,
    Delay,
    EndTurn,
    Quick,
    Exit,
}

/// The manual's options are there for everyone. One who has a calling is offered only its own.
fn menu_for(rules: &Rules, battle: &Battle) -> Menu<Action> {
    let creature = &battle.actor().creature;
    let is_offered = |action: &Action| match action {
        Action::Jump => !creature.is_ghost() && creature.has(rules, Intrinsics::JUMPING),
        Action::Pray => prayer::check(creature).is_ok(),
        Action::Fire | Action::TurnUndead if creature.is_ghost() => false,
        Action::TurnUndead => creature.career.is_none() || calling::turns_undead(creature, rules),
        Action::Exit => false,
        _ => true,
    };
    let actions: Vec<_> = Action::VARIANTS.iter().copied().filter(is_offered).collect();
    Menu::bar(&actions, Action::Exit)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Menu,
    Moving,
}

pub(super) struct BattleScreen {
    menu: Menu<Action>,
    mode: Mode,
    control: Control,
    playback: Playback,
    /// The round and fighter that the menu was last offered for.
    turn: Option<(u32, FighterId)>,
}

impl BattleScreen {
    pub fn new(rules: &Rules, battle: &Battle) -> Self {
        // A game may have been saved in the middle of a move.
        let is_moving = battle.footing.is_some() && battle.actor().is_member();
        Self {
            menu: menu_for(rules, battle),
            mode: if is_moving { Mode::Moving } else { Mode::Menu },
            control: Control::as_ordered(battle),
            playback: Playback::new(rules, battle),
            turn: is_moving.then(|| (battle.round(), battle.active())),
        }
    }

    /// A game that has just been loaded waits for the player, even on a turn that is left to Quick.
    pub fn resumed(game: &Game, battle: &Battle) -> Self {
        let mut screen = Self::new(game.rules(), battle);
        if screen.control.plays_turn(game) {
            screen.control.take_back();
        }
        screen
    }

    fn act(&mut self, session: &mut Session, action: Action) -> Response {
        let battle = session.game.battle().ok_or(Refusal::NotNow)?;
        let who = Member::new(battle.active().0).ok_or(Refusal::NotNow)?;
        match action {
            Action::Move => self.mode = Mode::Moving,
            Action::Cast => return spells::list(session, who, Halt::Standing).map(Flow::Open),
            Action::Fire => return Aiming::begin(session, Aim::Fire),
            Action::TurnUndead => return Aiming::begin(session, Aim::TurnUndead),
            Action::Jump => return Aiming::begin(session, Aim::Jump),
            Action::Pray => {
                AimedAction::new(battle, session.rules(), Aim::Pray).check()?;
                let pray = |session: &mut Session| Aiming::begin(session, Aim::Pray);
                return Ok(Flow::open(Confirm::new("Pray for help?", pray)));
            }
            Action::View => return Ok(Flow::open(Sheet::new(who, Halt::Standing))),
            Action::Delay => session.game.command(Order::Delay)?,
            Action::EndTurn => session.game.command(Order::EndTurn)?,
            Action::Quick => self.control = Control::quick(battle),
            Action::Exit if session.is_trial => {
                return Ok(Flow::open(
                    Confirm::new("Give up this battle?", trials::conclude).warily(),
                ));
            }
            Action::Exit => return Ok(Flow::open(Confirm::exit_to_dos(session))),
        }
        Ok(Flow::Stay)
    }

    /// A step off the edge of the field is an attempt to flee.
    fn step(session: &mut Session, way: Direction) -> Response {
        match session.game.command(Order::Step(way)) {
            Err(Refusal::Rules(rules::Refusal::Edge)) => {
                Ok(Flow::open(Confirm::new("Flee the battle?", |session| {
                    Flow::close_after(session.game.command(Order::Flee))
                })))
            }
            Err(refusal) => Err(refusal.into()),
            Ok(()) => Ok(Flow::Stay),
        }
    }

    /// Walks to a clicked square, and attacks any foe on it. A click on oneself is to stay put.
    fn go_to(&mut self, session: &mut Session, goal: Square) -> Response {
        let battle = session.game.battle().ok_or(Refusal::NotNow)?;
        if battle.field.ground(goal).is_none() {
            return Self::step(session, battle.actor().at.bearing(goal));
        }
        if goal == battle.actor().at {
            return self.stop_moving(session, Order::Stand);
        }
        let route = Walker::active(battle, session.rules()).route_to(goal);
        if route.is_empty() {
            return Err(rules::Refusal::Blocked.into());
        }
        self.mode = Mode::Moving;
        route.into_iter().try_for_each(|way| session.game.command(Order::Step(way)))?;
        Ok(Flow::Stay)
    }

    /// The keys that are not on the menu. Gives `None` for any other.
    fn shortcut(&mut self, session: &mut Session, input: Input) -> Option<Response> {
        let (Input::Key(key), battle) = (input, session.game.battle()?) else { return None };
        let who = Member::new(battle.active().0)?;
        Some(match key.shortcut() {
            _ if key == Key::Tab => {
                session.camera.shows_all ^= true;
                Ok(Flow::Stay)
            }
            Some('a') => shortcuts::attack(session).map(|()| Flow::Stay),
            Some('b') => Ok(Flow::open(Bearings { battle, rules: session.rules() }.page())),
            Some('r') => shortcuts::repeat(session, who),
            Some('l') => Look::open(battle, session.rules()),
            Some('g') => goals::open(&session.game),
            Some('o') => {
                self.control = Control::as_ordered(battle);
                Ok(Flow::open(Orders::default()))
            }
            _ => return None,
        })
    }

    /// The odds against each foe that the member could strike at once, and last the nearest.
    fn blows(battle: &Battle, rules: &Rules) -> Vec<(FighterId, Odds)> {
        if battle.actor().check_nerve().is_err() {
            return Vec::new();
        }
        let at = battle.actor().at;
        let near =
            battle.roster.targets(Side::Monsters).filter(|(_, it)| it.body().steps_to(at) == 1);
        let beside = near.map(|(id, _)| id).filter(|&id| sight::is_known(battle, rules, id));
        let charge = Charge::nearest(battle, rules).filter(|it| it.lands_this_turn(battle));
        let blows = beside.map(|id| (id, at)).chain(charge.map(|it| (it.foe, it.from)));
        blows.map(|(foe, from)| (foe, odds::of_blows(battle, rules, foe, from))).collect()
    }

    fn stop_moving(&mut self, session: &mut Session, order: Order) -> Response {
        self.mode = Mode::Menu;
        session.game.command(order)?;
        Ok(Flow::Stay)
    }
}

/// Leaves a battle that has its verdict. A victory in an arena opens its trial.
fn leave(session: &mut Session) -> Response {
    if session.is_trial {
        return trials::conclude(session);
    }
    let Session { game, store, .. } = session;
    let won =
        game.arena().filter(|_| game.battle().and_then(Battle::verdict) == Some(Verdict::Victory));
    let kept = won.map_or(Ok(()), |arena| laurels::keep(store, game.world(), arena, game.state()));
    game.leave_battle()?;
    Ok(kept.map(|()| Flow::Stay)?)
}

impl Screen for BattleScreen {
    fn name(&self, _: &Session) -> ScreenName {
        if self.mode == Mode::Moving { ScreenName::BattleMove } else { ScreenName::Battle }
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        session.log.follow();
        if self.control.plays_turn(&session.game) {
            self.control.take_back();
            return Ok(Flow::Stay);
        }
        if let Some(response) = self.shortcut(session, input) {
            return response;
        }
        match (self.mode, input, input.arrow()) {
            (_, Input::Square(goal), _) => self.go_to(session, goal),
            (Mode::Moving, _, Some(way)) => Self::step(session, way),
            (Mode::Moving, Input::Key(Key::Esc), _) => self.stop_moving(session, Order::Retrace),
            (Mode::Moving, Input::Key(Key::Enter), _) => self.stop_moving(session, Order::Stand),
            _ => {
                let Some(action) = self.menu.handle(input) else { return Ok(Flow::Stay) };
                self.stop_moving(session, Order::Stand)?;
                self.act(session, action)
            }
        }
    }

    fn refresh(&mut self, session: &mut Session) {
        session.log.follow();
        self.playback.take_up(session, self.mode == Mode::Moving);
        let Some(battle) = session.game.battle() else { return };
        let turn = Some((battle.round(), battle.active()));
        if std::mem::replace(&mut self.turn, turn) != turn {
            (self.menu, self.mode) = (menu_for(session.rules(), battle), Mode::Menu);
        }
        let is_about_to_play = self.playback.is_done()
            && battle.verdict().is_none()
            && battle.actor().is_member()
            && self.control.plays_turn(&session.game);
        if is_about_to_play && let Some(news) = self.control.review(battle) {
            session.tell(Mood::Clue, &news);
            session.log.follow();
        }
        self.menu.relabel(Action::Move, if self.mode == Mode::Moving { "Moving" } else { "Move" });
    }

    fn pace(&self, session: &Session) -> Pace {
        let Some(battle) = session.game.battle() else { return Pace::Idle };
        let quick = self.control.is_quick();
        match self.playback.ticks(session.options.message_delay) {
            Some(ticks) => Pace::Showing(if quick { ticks / QUICK_HASTE } else { ticks }),
            None if battle.verdict().is_some() || !battle.actor().is_member() => Pace::Showing(0),
            None if self.control.plays_turn(&session.game) => Pace::Stepping(0),
            None => Pace::Idle,
        }
    }

    fn advance(&mut self, session: &mut Session) -> Response {
        if !self.playback.next_beat(session) {
            let over = session.game.battle().is_some_and(|battle| battle.verdict().is_some());
            if over {
                return leave(session);
            }
            session.game.play_turn()?;
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let Some(battle) = session.game.battle() else { return };
        let view = self.playback.view();
        let actor = self.playback.actor().unwrap_or(battle.active());
        let is_choosing = self.pace(session) == Pace::Idle;
        field::draw_ground(session, canvas, battle, view);
        if is_choosing {
            marks::draw_reach(session.camera, canvas, battle, session.rules());
        }
        if is_choosing && canvas.is_narrated {
            let bearings = Bearings { battle, rules: session.rules() };
            canvas.description =
                if self.mode == Mode::Moving { bearings.close() } else { bearings.all() };
            canvas.description.extend(shortcuts::forecast(bearings));
        }
        field::draw_fighters(session.camera, canvas, view);
        field::outline(session.camera, canvas, &view.tokens[actor.0], Colour::White);
        let blows = if is_choosing { Self::blows(battle, session.rules()) } else { Vec::new() };
        for &(foe, odds) in &blows {
            marks::draw_odds(session.camera, canvas, battle[foe].body(), odds);
        }
        self.playback.draw(session, canvas);
        canvas.stage(session);
        panel::draw(
            session,
            canvas,
            battle,
            view,
            actor,
            blows.last().map(|&(_, odds)| ("Nearest foe", odds)),
        );
        match (self.pace(session), self.mode) {
            (Pace::Idle, Mode::Moving) => {
                self.menu.draw_bar(canvas);
                let edge = if Field::is_edge(battle[actor].at) {
                    "step, attack or flee"
                } else {
                    "step or attack"
                };
                canvas.hints(&[("↑↓←→", edge), ("Enter", "stop here"), ("Esc", "undo")]);
            }
            (Pace::Idle, _) => {
                self.menu.draw_bar(canvas);
                canvas.hints(&[
                    ("A", "attack"),
                    ("R", "repeat"),
                    ("L", "look"),
                    ("O", "orders"),
                    ("Tab", session.camera.hint()),
                    if battle.stage.is_some() { ("G", "goals") } else { ("F2", "log") },
                ]);
            }
            _ => {
                canvas.click_only(Input::Key(Key::SPACE));
                canvas.only_hints(&[(
                    "Any key",
                    if self.control.is_delegating(&session.game) {
                        "take control"
                    } else {
                        "skip ahead"
                    },
                )]);
            }
        }
    }

    /// The mighty have music of their own.
    fn music(&self, session: &Session) -> Option<Cue> {
        let mighty = session
            .game
            .battle()?
            .roster
            .fighters
            .iter()
            .any(|fighter| fighter.creature.traits(session.rules()).contains(Traits::MIGHTY));
        Some(Cue::Song(if mighty { "final-battle" } else { "battle" }.into()))
    }
}
