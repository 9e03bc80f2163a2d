//! Takes the party into a battle, and out again with what it won.

use super::encounter::CALM_STEPS;
use super::{Chest, Ending, Game, Lock, Member, Mood, Phase, Refusal, Reply, TrapPlace};
use crate::rules::combat::{
    self, Approach, Battle, Consequence, Order, Referee, Report, Setup, Side, Verdict, ai,
};
use crate::rules::{Attitude, Creature};

/// Of battles that yield gold, the percentage in which it is in a chest.
const CHEST_CHANCE: i32 = 30;
const CHEST_TRAP_CHANCE: i32 = 50;
const CHEST_ITEM_CHANCE: i32 = 60;

/// What a victory has left to be dealt with.
#[derive(Clone, Debug)]
pub(crate) struct Spoils {
    pub chest: Option<Chest>,
}

impl Game {
    pub fn battle(&self) -> Option<&Battle> {
        if let Phase::Battle(battle) = &self.phase { Some(battle) } else { None }
    }

    pub(super) fn join_battle(&mut self, monsters: Vec<Creature>, surprised: Option<Side>) {
        self.muster(monsters, surprised, Attitude::Hostile);
    }

    pub(super) fn muster(
        &mut self,
        monsters: Vec<Creature>,
        surprised: Option<Side>,
        attitude: Attitude,
    ) {
        self.note_in_bestiary(&monsters);
        if surprised == Some(Side::Monsters) {
            self.tell(Mood::Good, "You take them by surprise!");
        }
        // The party has turned to face a band of the floor, unless it was caught unawares.
        let is_faced = self.lair.is_some() && surprised != Some(Side::Party);
        let setup = Setup {
            allies: Vec::new(),
            approach: if is_faced { Approach::Ahead } else { Approach::Any },
            field: self.survey(),
            party: Member::all().map(|who| self.warded(who)).zip(self.state.formation).collect(),
            facing: self.state.place.facing,
            monsters,
            surprised,
            purse: self.state.gold,
            surroundings: self.surroundings(),
            attitude,
        };
        let battle =
            setup.begin(&mut Referee { rules: &self.world.rules, rng: &mut self.state.rng });
        self.portrait = None;
        self.enter(Phase::Battle(Box::new(battle)));
    }

    fn arena(&mut self) -> Reply<(&mut Battle, Referee<'_>)> {
        let Phase::Battle(battle) = &mut self.phase else { return Err(Refusal::NotNow) };
        Ok((battle, Referee { rules: &self.world.rules, rng: &mut self.state.rng }))
    }

    /// Gives the active fighter an order.
    pub fn command(&mut self, order: Order) -> Reply {
        let (battle, mut referee) = self.arena()?;
        Ok(combat::obey(battle, &mut referee, order)?)
    }

    /// Lets the active fighter take its turn as it thinks best.
    pub fn play_turn(&mut self) -> Reply {
        let (battle, mut referee) = self.arena()?;
        let orders = ai::choose_orders(battle, referee.rules, referee.rng);
        Ok(orders
            .into_iter()
            .try_for_each(|order| combat::obey(battle, &mut referee, order))
            .or_else(|_| combat::obey(battle, &mut referee, Order::EndTurn))?)
    }

    pub fn take_reports(&mut self) -> Vec<Report> {
        self.arena().map(|(battle, _)| battle.take_reports()).unwrap_or_default()
    }

    /// Leaves a battle that has its verdict.
    pub fn leave_battle(&mut self) -> Reply {
        let (mut battle, verdict) = self
            .battle()
            .and_then(|battle| Some((battle.clone(), battle.verdict()?)))
            .ok_or(Refusal::NotNow)?;
        let (consequences, rounds) = (battle.take_consequences(), battle.round());
        let mut fighters = battle.roster.fighters.into_iter();
        Member::all().zip(&mut fighters).for_each(|(who, it)| self.stand_down(who, it.creature));
        let foes = fighters.filter(|it| it.side == Side::Monsters && !it.fled);
        let mut foes: Vec<_> = foes.map(|it| it.creature).collect();
        self.wake_sleepers();
        self.state.gold = battle.purse;
        self.state.calm = CALM_STEPS;
        if self.world.has_floors() {
            self.state.delve.turn = self.state.delve.turn.saturating_add(rounds);
        }
        match verdict {
            Verdict::Defeat => self.enter(Phase::Ended(Ending::Defeat)),
            Verdict::Escape => {
                // Out of the battle first, so that the party is the state's again.
                self.enter(Phase::Pause);
                self.tell(Mood::Plain, "You break off the fight, and drag your fallen with you.");
                foes.retain(|foe| foe.is_living());
                self.spare(&foes);
                self.retreat();
            }
            Verdict::Victory => self.gather_spoils(&foes),
        }
        self.lair = None;
        consequences.into_iter().for_each(|consequence| self.see_to(consequence));
        if verdict == Verdict::Escape {
            self.roam();
        }
        self.unbundle();
        Ok(())
    }

    fn see_to(&mut self, consequence: Consequence) {
        match consequence {
            Consequence::Used(kind) => self.learn_kind(kind),
            Consequence::Worked(effect, span) => self.work_effect(effect, span, self.leader()),
            Consequence::Banished(kind) => self.banish(kind),
        }
    }

    fn gather_spoils(&mut self, beaten: &[Creature]) {
        let world = self.world.clone();
        let kinds = || beaten.iter().filter_map(|creature| creature.monster(&world.rules));
        let gold: u32 =
            kinds().map(|kind| kind.gold.roll(&mut self.state.rng).max(0).unsigned_abs()).sum();
        let chest = (gold > 0 && self.telling.is_none() && self.state.rng.percent(CHEST_CHANCE))
            .then(|| self.fill_chest(2 * gold));
        let loose_gold = chest.is_none() && gold > 0;
        self.enter(Phase::Spoils(Spoils { chest }));
        self.tell(Mood::Good, "The field is yours.");
        self.award(kinds().map(|kind| kind.experience).fold(0, u32::saturating_add));
        if loose_gold {
            self.tell(Mood::Good, format!("You find {gold} gold."));
            self.receive_gold(gold);
        }
        if world.has_floors() {
            self.leave_remains(beaten);
        }
    }

    fn fill_chest(&mut self, gold: u32) -> Chest {
        let mut hoard = Chest { gold, ..Chest::default() };
        if self.state.rng.percent(CHEST_ITEM_CHANCE) {
            let loot = &self.world.maps[self.state.place.map].loot;
            let listed = self.state.rng.pick(loot).copied();
            hoard.items.extend(
                listed.or_else(|| self.world.has_floors().then(|| self.find_item()).flatten()),
            );
        }
        if self.state.rng.percent(CHEST_TRAP_CHANCE) {
            hoard.trap = self.random_trap(TrapPlace::Chest);
        }
        hoard
    }

    pub(super) fn offer_chest(&mut self, hoard: Chest) {
        self.tell(Mood::Story, "There is a locked chest here.");
        self.enter(Phase::Lock(Lock::Chest(hoard)));
    }
}
