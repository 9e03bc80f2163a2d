//! Items: receiving, readying, dropping, trading and sharing out.

use super::{Game, Member, Mood, Noise, Phase, Refusal, Reply};
use crate::rules::magic::study;
use crate::rules::{self, Id, Item, ItemKind, ItemTraits, Pack, equipment};

/// Ordinary finds beyond this many are left behind. Quest items never are.
const BUNDLE_LIMIT: usize = 24;

/// An item in the pool, and who is to have it. With no holder it is thrown away.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub item: Item,
    pub holder: Option<Member>,
}

impl Game {
    pub fn has_item(&self, kind: Id<ItemKind>) -> bool {
        self.state.has_item(kind)
    }

    /// Every item in a pack, with its holder and slot.
    pub fn holdings(&self) -> impl Iterator<Item = (Member, usize, Item)> {
        Member::all().flat_map(|who| {
            self.member(who)
                .pack
                .items()
                .iter()
                .enumerate()
                .map(move |(slot, &item)| (who, slot, item))
        })
    }

    pub(super) fn receive_item(&mut self, item: Item) {
        self.hand_item(Member::default(), item);
    }

    /// Gives an item to a member, or else to the first who has room.
    pub(super) fn hand_item(&mut self, to: Member, item: Item) {
        let item = self.size_up(item);
        let name = item.name(self.rules());
        self.sound(Noise::Item);
        if let Some(who) = self.stow(to, item) {
            self.tell(Mood::Good, format!("{} takes: {name}.", self.member(who).name));
        } else if self.world.has_floors() && !item.is(self.rules(), ItemTraits::QUEST) {
            self.lay(item);
            self.tell(
                Mood::Plain,
                format!("Every pack is full, so the {name} is left on the ground."),
            );
        } else if self.state.bundle.len() < BUNDLE_LIMIT || item.is(self.rules(), ItemTraits::QUEST)
        {
            self.state.bundle.push(item);
            self.tell(
                Mood::Good,
                format!("Every pack is full, so the {name} waits in a bundle until there is room."),
            );
        } else {
            self.tell(Mood::Bad, format!("You cannot carry the {name}, and leave it."));
        }
    }

    fn stow(&mut self, first: Member, item: Item) -> Option<Member> {
        let mut takers = [first].into_iter().chain(Member::all());
        takers.find(|who| {
            equipment::stow(&mut self.state.party[who.index()], &self.world.rules, item).is_ok()
        })
    }

    /// Moves items from the bundle into any room that has been made, quest items first.
    pub(super) fn unbundle(&mut self) {
        let mut waiting = std::mem::take(&mut self.state.bundle);
        waiting.sort_by_key(|item| !item.is(self.rules(), ItemTraits::QUEST));
        for item in waiting {
            match self.stow(Member::default(), item) {
                Some(who) => self.tell(
                    Mood::Good,
                    format!(
                        "{} takes the {} from the bundle.",
                        self.member(who).name,
                        item.name(self.rules())
                    ),
                ),
                None => self.state.bundle.push(item),
            }
        }
    }

    /// Takes one item of a kind from whoever has it.
    pub(super) fn surrender(&mut self, kind: Id<ItemKind>) {
        let slot_in = |items: &[Item]| items.iter().position(|item| item.kind == kind);
        if let Some(slot) = slot_in(&self.state.bundle) {
            self.state.bundle.remove(slot);
        } else {
            for member in &mut self.state.party {
                if let Some(slot) = slot_in(member.pack.items()) {
                    member.pack.remove(slot);
                    break;
                }
            }
        }
        self.unbundle();
    }

    pub fn toggle_ready(&mut self, who: Member, slot: usize) -> Reply {
        let (member, rules, _) = self.subject(who);
        let could_study = study::is_due(member, rules);
        equipment::toggle_ready(member, rules, slot)?;
        self.try_on(who, self.member(who).pack.get(slot)?, could_study);
        Ok(())
    }

    /// What has just been readied or put away shows what it is, and may change what one can cast.
    fn try_on(&mut self, who: Member, item: Item, could_study: bool) {
        self.sound(Noise::Equip);
        self.learn_kind(item.kind);
        if item.readied && item.curse.is_cursed() {
            self.tell(
                Mood::Bad,
                format!(
                    "{} shivers. The {} is cursed!",
                    self.member(who).name,
                    self.rules().items[item.kind].name
                ),
            );
        }
        self.take_stock_of_studies(who, could_study);
        self.look_around();
    }

    /// Readies an item in place of its rival. If that cannot be done, nothing changes.
    pub fn change_to(&mut self, who: Member, slot: usize) -> Reply {
        let (rules, mut member) = (self.rules(), self.member(who).clone());
        let item = member.pack.get(slot)?;
        if let Some(rival) = equipment::rival_of(&member, rules, item) {
            equipment::toggle_ready(&mut member, rules, rival)?;
        }
        equipment::toggle_ready(&mut member, rules, slot)?;
        let news = format!("{} readies the {}.", member.name, item.name(rules));
        let could_study = study::is_due(self.member(who), rules);
        *self.member_mut(who) = member;
        self.tell(Mood::Good, news);
        self.try_on(who, self.member(who).pack.get(slot)?, could_study);
        Ok(())
    }

    pub fn drop_item(&mut self, who: Member, slot: usize) -> Reply {
        let item = self.member(who).pack.disposable(self.rules(), slot)?;
        self.check_unsold()?;
        self.member_mut(who).pack.remove(slot);
        let fate =
            if self.world.has_floors() { "is left on the ground" } else { "is gone for good" };
        self.tell(Mood::Plain, format!("The {} {fate}.", item.name(self.rules())));
        self.discard(item);
        if !matches!(self.phase, Phase::Battle(_)) {
            self.unbundle();
        }
        Ok(())
    }

    /// Where things can lie on the ground, what is thrown away does.
    fn discard(&mut self, item: Item) {
        if self.world.has_floors() {
            self.lay(item);
        }
    }

    /// The item in a slot, provided that it can be handed to someone else now.
    pub fn tradable(&self, who: Member, slot: usize) -> Reply<Item> {
        if matches!(self.phase, Phase::Battle(_)) {
            return Err(Refusal::TradeInCombat);
        }
        Ok(self.member(who).pack.loose(self.rules(), slot)?)
    }

    pub fn trade(&mut self, from: Member, slot: usize, to: Member) -> Reply {
        let item = self.tradable(from, slot)?;
        if from != to {
            equipment::stow(&mut self.state.party[to.index()], &self.world.rules, item)?;
            self.state.party[from.index()].pack.remove(slot);
            self.sound(Noise::Item);
            self.tell(
                Mood::Plain,
                format!("{} takes the {}.", self.member(to).name, item.name(self.rules())),
            );
        }
        Ok(())
    }

    /// Everyone's items with their present holders: armor, then weapons, arrows and the rest.
    pub fn pool(&self) -> Vec<Share> {
        let shares = |who| {
            self.member(who).pack.items().iter().map(move |&item| Share {
                item: Item { readied: false, ..item },
                holder: Some(who),
            })
        };
        let mut pool: Vec<_> = Member::all().flat_map(shares).collect();
        pool.sort_by_key(|Share { item, .. }| {
            (item.gear(self.rules()).is_none(), item.gear(self.rules()), item.kind, item.plus)
        });
        pool
    }

    /// Deals out the [`Game::pool`] to new holders, given in its order. Nothing is left readied.
    pub fn distribute(&mut self, holders: &[Option<Member>]) -> Reply {
        self.check_roaming()?;
        let stuck = self
            .state
            .party
            .iter()
            .flat_map(|member| member.pack.readied())
            .find(|item| item.curse.is_cursed());
        if let Some(stuck) = stuck {
            return Err(rules::Refusal::Stuck(stuck.noun(self.rules())).into());
        }
        let mut pool = self.pool();
        pool.iter_mut().zip(holders).for_each(|(share, &holder)| share.holder = holder);
        if pool
            .iter()
            .any(|share| share.holder.is_none() && share.item.is(self.rules(), ItemTraits::QUEST))
        {
            return Err(rules::Refusal::QuestItem.into());
        }
        if holders.contains(&None) {
            self.check_unsold()?;
        }
        let pack_of = |who| {
            let items =
                pool.iter().filter(|share| share.holder == Some(who)).map(|share| share.item);
            let (items, room) =
                (items.collect::<Vec<_>>(), equipment::pack_room(self.member(who), self.rules()));
            let pack = Some(items).filter(|items| items.len() <= room).and_then(Pack::holding);
            pack.ok_or_else(|| Refusal::Overloaded(self.member(who).name.clone(), room))
        };
        let packs: Vec<_> = Member::all().map(pack_of).collect::<Reply<_>>()?;
        self.state.party.iter_mut().zip(packs).for_each(|(member, pack)| member.pack = pack);
        pool.iter()
            .filter(|share| share.holder.is_none())
            .for_each(|share| self.discard(share.item));
        self.take_stock();
        self.tell(
            Mood::Plain,
            "The items are shared out. Nothing is readied now: View each member to arm again.",
        );
        self.unbundle();
        Ok(())
    }
}
