//! Everything that a player can tell the game to do. Each command hands over to the part that
//! does it, and one that is only for some times checks first that this is one.

use std::sync::Arc;

use super::dungeon::floor::{engraving, parley, pickup, stall};
use super::dungeon::religion::{altars, piety};
use super::dungeon::{Parley, boons, pets, steeds};
use super::explore::{
    Attempt, Reaction, Rest, cures, errands, fountains, hazards, locks, meetings, reactions,
    searching, travel,
};
use super::fight::aftermath;
use super::items::{ItemPlace, dipping, meals, outfitting, packs, sharing, writing};
use super::journey::{Halt, Journey, Target, arrival, powers, sensing, turn, ways};
use super::party::{Difficulty, Member, Pet, Pickup, growth};
use super::phase::{Lock, Phase, Spoils};
use super::refusal::{Refusal, Reply};
use super::story::{events, replies};
use super::town::Request;
use super::world::Trigger;
use super::{Claim, Game};
use crate::rules::combat::{self, Aim, AimedAction, Battle, Order, Referee, Report, ai};
use crate::rules::magic::{BookSpell, Power, Source};
use crate::rules::{self, Attribute, Direction, Icon, Id, Item, ItemKind, Kind, Sort, Square};

/// Walking and searching.
impl Game {
    fn check_roaming(&self) -> Reply {
        if self.is_roaming() { Ok(()) } else { Err(Refusal::NotNow) }
    }

    /// Does something that takes a turn, where turns are counted.
    fn spend_turn_on(&mut self, act: impl FnOnce(&mut Journey) -> Reply) -> Reply {
        self.check_roaming()?;
        self.try_play(|journey| act(journey).map(|()| meetings::spend_turn(journey)))
    }

    pub fn face(&mut self, way: Direction) -> Reply {
        self.check_roaming()?;
        self.state.place.facing = way;
        self.journey(sensing::sense_ahead);
        Ok(())
    }

    pub fn step(&mut self) -> Reply {
        self.check_roaming().map(|()| self.play(travel::step))
    }

    pub fn look(&mut self) -> Reply {
        self.check_roaming().map(|()| self.play(searching::look))
    }

    pub fn toggle_search(&mut self) -> Reply {
        self.check_roaming().map(|()| self.journey(searching::toggle))
    }

    pub fn take_exit(&mut self) -> Reply {
        self.take_entrance(0)
    }

    /// By its place among [`Facts::entrances`](super::Facts::entrances).
    pub fn take_entrance(&mut self, choice: usize) -> Reply {
        self.spend_turn_on(|journey| ways::take_exit(journey, choice))
    }

    pub fn write_note(&mut self, square: Square, note: &str) -> Reply {
        self.check_roaming()?;
        let map = self.state.place.map;
        self.state.atlas.chart_mut(map).write_note(&self.world.maps[map], square, note);
        Ok(())
    }

    /// Makes this floor the one to which a recall from the town leads.
    pub fn reset_recall(&mut self) {
        self.state.delve.recall_depth = self.map().depth;
    }

    /// Lets a test begin on a floor.
    #[cfg(test)]
    pub fn go_to_depth(&mut self, depth: u8, landing: Option<super::Role>) {
        self.journey(|journey| ways::go_to_depth(journey, depth, landing));
    }
}

/// What stands in the way.
impl Game {
    pub fn try_lock(&mut self, who: Member, attempt: Attempt) -> Reply {
        let Phase::Lock(lock) = self.phase().clone() else { return Err(Refusal::NotNow) };
        self.try_play(|journey| locks::try_lock(journey, lock, who, attempt))
    }

    pub fn disarm(&mut self, who: Member) -> Reply {
        let Phase::Trap = self.phase() else { return Err(Refusal::NotNow) };
        self.try_play(|journey| hazards::disarm(journey, who))
    }

    /// Walks onto a spotted trap, or into a pool, regardless.
    pub fn press_on(&mut self) -> Reply {
        let (Phase::Trap | Phase::Brink) = self.phase() else { return Err(Refusal::NotNow) };
        self.play(travel::advance);
        Ok(())
    }

    /// Turns away from a lock, a trap or a question.
    pub fn walk_away(&mut self) -> Reply {
        let (Phase::Lock(_) | Phase::Trap | Phase::Brink | Phase::Landing(_) | Phase::Volunteer) =
            self.phase()
        else {
            return Err(Refusal::NotNow);
        };
        if let (Phase::Lock(Lock::Chest(chest)), None) = (&self.state.phase, &self.state.story) {
            // An artifact that is left in a chest may turn up elsewhere.
            chest.items.iter().for_each(|item| _ = self.state.delve.artifacts.remove(&item.kind));
        }
        self.play(turn::free);
        Ok(())
    }

    /// Ends a controlled teleport.
    pub fn land(&mut self, square: Square) -> Reply {
        let &Phase::Landing(range) = self.phase() else { return Err(Refusal::NotNow) };
        if square.range_to(self.state.place.at) > range {
            return Err(rules::Refusal::OutOfRange(range.into()).into());
        }
        self.play(turn::free);
        self.journey(|journey| arrival::land(journey, square, range));
        Ok(())
    }
}

/// Meetings and battles.
impl Game {
    pub fn react(&mut self, reaction: Reaction) -> Reply {
        let Phase::Encounter(encounter) = self.phase().clone() else { return Err(Refusal::NotNow) };
        self.play(|journey| reactions::react(journey, encounter, reaction));
        Ok(())
    }

    pub fn give_alms(&mut self, who: Member, gold: u32) -> Reply {
        let (priest, _) = self.met_band().ok_or(Refusal::NotNow)?;
        self.journey(|journey| reactions::give_alms(journey, priest, who, gold))
    }

    pub fn settle_bill(&mut self, who: Member) -> Reply {
        let (keeper, _) = self.met_band().ok_or(Refusal::NotNow)?;
        self.here(|here| stall::settle(here, who, keeper)).map(|()| self.play(turn::free))
    }

    /// The square of the band that has been met, provided that this is its business.
    fn band_offering(&self, parley: Parley) -> Reply<Square> {
        let met = self.met_band().filter(|_| self.parley() == Some(parley));
        met.map(|(square, _)| square).ok_or(Refusal::NotNow)
    }

    pub fn accept_favour(&mut self, who: Member) -> Reply {
        let square = self.band_offering(Parley::Favour)?;
        if self.here(|here| parley::accept_favour(here, who, square))? || self.party().is_helpless()
        {
            self.play(turn::free);
        }
        Ok(())
    }

    /// Tames the beast that has been met.
    pub fn offer_food(&mut self) -> Reply {
        let square = self.band_offering(Parley::Fodder)?;
        self.here(|here| pets::befriend(here, square)).map(|()| self.play(turn::free))
    }

    fn battle_and_referee(&mut self) -> Reply<(&mut Battle, Referee<'_>)> {
        let Phase::Battle(fight) = &mut self.state.phase else { return Err(Refusal::NotNow) };
        Ok((&mut fight.battle, Referee { rules: &self.world.rules, rng: &mut self.state.rng }))
    }

    /// Gives the active fighter an order.
    pub fn command(&mut self, order: Order) -> Reply {
        let (battle, mut referee) = self.battle_and_referee()?;
        Ok(combat::obey(battle, &mut referee, order)?)
    }

    /// Lets the active fighter take its turn as it thinks best.
    pub fn play_turn(&mut self) -> Reply {
        let standing = self.battle().and_then(|battle| self.party().orders.get(battle.active().0));
        self.play_turn_by(ai::Tactics::Quick(standing.copied().unwrap_or_default()))
    }

    /// The same, by these tactics if it is a member.
    pub fn play_turn_by(&mut self, tactics: ai::Tactics) -> Reply {
        let (battle, mut referee) = self.battle_and_referee()?;
        let tactics = if battle.actor().is_member() { tactics } else { ai::Tactics::default() };
        let mut orders = ai::choose_orders(battle, referee.rules, referee.rng, tactics).into_iter();
        let done = orders.try_for_each(|order| combat::obey(battle, &mut referee, order));
        Ok(done.or_else(|_| combat::obey(battle, &mut referee, Order::EndTurn))?)
    }

    pub fn give_orders(&mut self, who: Member, orders: ai::StandingOrders) {
        self.state.party.orders[who.index()] = orders;
    }

    /// It counts from the next battle.
    pub fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.state.party.difficulty = difficulty;
    }

    pub fn take_reports(&mut self) -> Vec<Report> {
        self.battle_and_referee().map(|(battle, _)| battle.take_reports()).unwrap_or_default()
    }

    /// Leaves a battle that has its verdict.
    pub fn leave_battle(&mut self) -> Reply {
        let Phase::Battle(fight) = self.phase().clone() else { return Err(Refusal::NotNow) };
        self.try_play(|journey| aftermath::leave(journey, *fight))
    }
}

/// Story events and shops.
impl Game {
    /// Reads on after a pause or a victory.
    pub fn read_on(&mut self) -> Reply {
        match self.phase().clone() {
            Phase::Spoils(Spoils { chest: Some(chest) }) => {
                self.play(|journey| aftermath::offer_chest(&mut journey.cx, chest));
                self.journey(turn::come_round);
            }
            Phase::Pause | Phase::Spoils(_) => self.play(events::carry_on),
            _ => return Err(Refusal::NotNow),
        }
        Ok(())
    }

    pub fn choose(&mut self, index: usize) -> Reply {
        self.try_play(|journey| replies::choose(journey, index))
    }

    pub fn answer(&mut self, words: &str) -> Reply {
        self.try_play(|journey| replies::answer(journey, words))
    }

    pub fn volunteer(&mut self, who: Member) -> Reply {
        let Phase::Volunteer = self.phase() else { return Err(Refusal::NotNow) };
        self.try_play(|journey| replies::volunteer(journey, who))
    }

    pub fn utter(&mut self, who: Member, words: &str) -> Reply {
        self.check_roaming()?;
        self.try_play(|journey| replies::utter(journey, who, words))
    }

    /// Offers an item to the story, and tells whether anything here wanted it.
    pub fn present_item(&mut self, who: Member, slot: usize) -> Reply<bool> {
        self.member(who).check_able()?;
        let trigger = Trigger::Use(self.member(who).pack.get(slot)?.kind);
        let offer = |journey: &mut Journey| events::trigger(journey, &trigger, who);
        let phase = self.is_roaming().then(|| self.journey(offer)).flatten();
        Ok(phase.map(|phase| self.enter(phase)).is_some())
    }

    pub fn request(&mut self, request: Request) -> Reply {
        let &Phase::Shop(map, index) = self.phase() else { return Err(Refusal::NotNow) };
        self.try_play(|journey| {
            errands::run(journey, &journey.cx.world.maps[map].shops[index], request)
        })
    }

    pub fn leave_shop(&mut self) -> Reply {
        self.counter()?;
        self.play(events::carry_on);
        Ok(())
    }
}

/// Camp.
impl Game {
    pub fn swap_members(&mut self, one: Member, other: Member) -> Reply {
        self.check_roaming().map(|()| self.state.party.swap(one, other))
    }

    pub fn post(&mut self, who: Member, place: u8) -> Reply {
        self.check_roaming()?;
        self.state.party.post(who, place)
    }

    /// Leaves camp, and with it any room at an inn.
    pub fn break_camp(&mut self) {
        self.state.march.lodged = false;
    }

    pub fn check_rest(&self) -> Reply {
        self.check_roaming()?;
        Rest::check(self.map(), self.state.march)
    }

    pub fn begin_rest(&mut self, minutes: u32, watch: Option<Member>) -> Reply<Rest> {
        self.check_rest()?;
        self.facts().check_leisure()?;
        Rest::begin(&mut self.state.party, minutes, watch)
    }

    /// Rests for up to an hour. The rest is over when it has no minutes left.
    pub fn rest_step(&mut self, rest: &mut Rest) {
        if self.is_roaming() {
            self.play(|journey| rest.step(journey));
        }
        if !self.is_roaming() {
            rest.minutes_left = 0;
        }
    }

    pub fn change_icon(&mut self, who: Member, chosen: Id<Icon>) -> Reply {
        self.check_roaming()?;
        if let Kind::Adventurer { icon, .. } = &mut self.state.party[who].kind {
            *icon = chosen;
        }
        Ok(())
    }

    pub fn spend_stat_point(&mut self, who: Member, attribute: Attribute) -> Reply {
        self.here(|here| growth::spend_stat_point(&mut here.cx, here.party, who, attribute))
    }
}

/// Pets, each by its place among them.
impl Game {
    /// A blank name changes nothing.
    pub fn name_pet(&mut self, index: usize, name: &str) -> Reply {
        self.check_roaming()?;
        let pet = self.state.party.pets.get_mut(index)?;
        if !name.trim().is_empty() {
            pet.name = name.trim().into();
        }
        Ok(())
    }

    pub fn feed_pet(&mut self, index: usize) -> Reply {
        self.spend_turn_on(|journey| pets::feed(&mut journey.here(), index))
    }

    pub fn can_heal(&self, pet: &Pet) -> bool {
        pet.is_present() && cures::best_for_pet(self.facts(), pet).is_some()
    }

    pub fn heal_pet(&mut self, index: usize) -> Reply {
        let pet = self.state.party.pets.at_hand(index)?.clone();
        if pet.body.health.missing() == 0 {
            return Err(Refusal::NoNeed(pet.name));
        }
        let cure = cures::best_for_pet(self.facts(), &pet);
        let (who, source) = cure.ok_or(Refusal::NoCure(pet.name))?;
        self.invoke(who, source, Target::Pet(index), Halt::Encamped)
    }

    pub fn toggle_leash(&mut self, index: usize) -> Reply {
        self.check_roaming()?;
        self.here(|here| pets::toggle_leash(here, index))
    }

    pub fn toggle_stay(&mut self, index: usize) -> Reply {
        self.check_roaming()?;
        self.here(|here| pets::toggle_stay(here, index))
    }

    pub fn toggle_saddle(&mut self, who: Member, index: usize) -> Reply {
        self.spend_turn_on(|journey| steeds::toggle_saddle(&mut journey.here(), who, index))
    }

    pub fn toggle_ride(&mut self, who: Member, index: usize) -> Reply {
        self.spend_turn_on(|journey| steeds::toggle_ride(&mut journey.here(), who, index))
    }

    pub fn pilfer(&mut self, index: usize) -> Reply {
        self.spend_turn_on(|journey| pets::pilfer(&mut journey.here(), index))
    }
}

/// Magic and religion.
impl Game {
    /// The power behind `source`, provided that it can be used here and now.
    pub fn check_power(&self, who: Member, source: Source, halt: Halt) -> Reply<&Arc<Power>> {
        self.check_roaming()?;
        powers::check(self.facts(), who, source, halt)
    }

    /// Casts a spell or uses an item.
    pub fn invoke(
        &mut self,
        who: Member,
        source: Source,
        target: impl Into<Target>,
        halt: Halt,
    ) -> Reply {
        self.spend_turn_on(|journey| powers::invoke(journey, who, source, target.into(), halt))
    }

    /// Uses an item of an unknown kind, with no questions asked. In a battle it goes at the nearest foe.
    pub fn use_unknown(&mut self, who: Member, slot: usize, halt: Halt) -> Reply {
        powers::check_handling(self.facts(), self.member(who), slot)?;
        let Some(battle) = self.battle() else {
            return self.spend_turn_on(|journey| {
                powers::use_unknown(journey, who, slot, halt);
                Ok(())
            });
        };
        let aim = Aim::Invoke(Source::Item(slot));
        match AimedAction::new(battle, self.rules(), aim).blind_aim()? {
            Some(square) => self.command(Order::Act(aim, square)),
            None => {
                self.here(|here| powers::waste(here, who, slot));
                self.command(Order::EndTurn)
            }
        }
    }

    /// Casts the healing spell that does most good for its cost, and tells whether there was one.
    pub fn cast_cure(&mut self) -> bool {
        let Some((who, source, patient)) = cures::best(self.facts()) else { return false };
        let before = self.party().members.clone();
        // A free spell that turns out to do nothing would otherwise be cast for ever.
        self.invoke(who, source, patient, Halt::Encamped).is_ok() && self.party().members != before
    }

    pub fn study_spell(&mut self, who: Member, wish: Id<BookSpell>) -> Reply {
        self.check_roaming()?;
        let surroundings = self.facts().surroundings();
        self.here(|here| {
            growth::study_spell(&mut here.cx, &mut here.party[who], wish, &surroundings)
        })
    }

    pub fn pray(&mut self, who: Member) -> Reply {
        self.spend_turn_on(|journey| piety::pray(&mut journey.here(), who))
    }

    pub fn consult_altar(&mut self) -> Reply {
        self.spend_turn_on(|journey| altars::consult(&mut journey.here()))
    }

    pub fn sacrifice(&mut self, who: Member, from: ItemPlace) -> Reply {
        self.check_roaming()?;
        let ending = self.here(|here| altars::sacrifice(here, who, from))?;
        self.play(|journey| ending.map_or_else(|| meetings::spend_turn(journey), Phase::Ended));
        Ok(())
    }

    pub fn kick_sink(&mut self, who: Member) -> Reply {
        self.spend_turn_on(|journey| fountains::kick(&mut journey.here(), who))
    }

    /// Says what the magic that [`Game::boon`] tells of is to do.
    pub fn claim_boon(&mut self, claim: Claim) -> Reply {
        let (who, boon) = self.boon().ok_or(Refusal::NotNow)?;
        if matches!(claim, Claim::Monster(kind) if !boons::candidates(self.facts(), self.member(who), boon).contains(&kind))
        {
            return Err(Refusal::NotNow);
        }
        self.here(|here| boons::claim(here, who, claim))?;
        if self.is_roaming() {
            self.play(turn::free);
        }
        Ok(())
    }

    pub fn drink_from_fountain(&mut self, who: Member) -> Reply {
        self.spend_turn_on(|journey| fountains::drink(journey, who))
    }
}

/// Items.
impl Game {
    pub fn toggle_ready(&mut self, who: Member, slot: usize) -> Reply {
        self.here(|here| outfitting::toggle_ready(here, who, slot))
    }

    pub fn change_to(&mut self, who: Member, slot: usize) -> Reply {
        self.here(|here| outfitting::change_to(here, who, slot))
    }

    /// Hands an item over and has it readied.
    pub fn outfit(&mut self, from: Member, slot: usize, to: Member) -> Reply {
        if self.battle().is_some() {
            return Err(Refusal::TradeInCombat);
        }
        self.here(|here| outfitting::outfit(here, from, slot, to))
    }

    /// Lights or readies a torch or a lantern, whatever its holder's hands are full of.
    pub fn strike_light(&mut self, who: Member, slot: usize) -> Reply {
        let item = self.member(who).pack.get(slot)?;
        if self.rules().items[item.kind].power.is_none() {
            return self.change_to(who, slot);
        }
        self.spend_turn_on(|journey| powers::invoke_with_hands_free(journey, who, slot))
    }

    pub fn drop_item(&mut self, who: Member, slot: usize) -> Reply {
        self.here(|here| packs::drop(here, who, slot))?;
        if self.battle().is_none() {
            self.here(packs::unbundle);
            self.here(pets::nose_about);
        }
        Ok(())
    }

    /// The item in a slot, provided that it can be handed to someone else now.
    pub fn tradable(&self, who: Member, slot: usize) -> Reply<Item> {
        match self.battle() {
            Some(_) => Err(Refusal::TradeInCombat),
            None => Ok(self.member(who).pack.loose(self.rules(), slot)?),
        }
    }

    pub fn trade(&mut self, from: Member, slot: usize, to: Member) -> Reply {
        self.tradable(from, slot)?;
        self.here(|here| packs::trade(here, from, slot, to))
    }

    pub fn distribute(&mut self, holders: &[Option<Member>]) -> Reply {
        self.check_roaming()?;
        self.here(|here| sharing::distribute(here, holders))
    }

    /// In a town's shop, or a floor's.
    pub fn sell(&mut self, who: Member, slot: usize) -> Reply {
        if !(self.is_roaming() && self.site().is_in_shop()) {
            self.counter()?;
        } else if self.site().is_shopkeeper_angry() {
            return Err(Refusal::Grudge);
        }
        self.here(|here| packs::sell(here, who, slot))
    }

    pub fn eat_item(&mut self, who: Member, from: ItemPlace) -> Reply {
        self.spend_turn_on(|journey| meals::eat(&mut journey.here(), who, from))
    }

    pub fn anoint(&mut self, who: Member, water: usize, holder: Member, slot: usize) -> Reply {
        self.spend_turn_on(|journey| dipping::anoint(&mut journey.here(), who, water, holder, slot))
    }

    pub fn dip(&mut self, holder: Member, slot: usize) -> Reply {
        self.spend_turn_on(|journey| dipping::dip(&mut journey.here(), holder, slot))
    }

    pub fn write_scroll(&mut self, who: Member, paper: usize, kind: Id<ItemKind>) -> Reply {
        self.spend_turn_on(|journey| writing::write(&mut journey.here(), who, paper, kind))
    }

    /// With the item in a slot, or else with a finger.
    pub fn engrave(&mut self, who: Member, stylus: Option<usize>, words: &str) -> Reply {
        self.spend_turn_on(|journey| engraving::engrave(&mut journey.here(), who, stylus, words))
    }

    pub fn pick_up(&mut self, who: Member, index: usize) -> Reply {
        self.check_roaming()?;
        self.here(|here| pickup::take(here, who, index))
    }

    pub fn pick_up_all(&mut self, who: Member) -> Reply {
        self.check_roaming()?;
        self.here(|here| pickup::take_all(here, who))
    }

    /// Picks up what the party wants from its square.
    pub fn glean(&mut self) {
        if self.is_roaming() {
            self.here(pickup::glean);
        }
    }

    pub fn set_pickup(&mut self, sort: Sort, rule: Pickup) {
        self.state.party.pickup[sort] = rule;
    }

    pub fn buy_ware(&mut self, who: Member, index: usize) -> Reply {
        self.check_roaming()?;
        self.here(|here| stall::buy(here, who, index))
    }

    pub fn steal_ware(&mut self, who: Member, index: usize) -> Reply {
        self.check_roaming()?;
        self.here(|here| stall::steal(here, who, index))
    }
}
