//! What lies on the ground: picking it up, and leaving it.

use crate::game::{Game, Member, Mood, Noise, Reply};

use crate::rules::{self, Creature, Item, ItemTraits, Remains, Rules, Square, equipment};

/// The most items that one square holds. Beyond it the oldest that is not precious is lost.
pub(crate) const HEAP_LIMIT: usize = 40;
/// The first of each kind leaves a corpse, and this percentage of the rest.
const CORPSE_CHANCE: i32 = 40;
const CORPSES_PER_BATTLE: usize = 3;
/// After this many turns nothing is left of a corpse.
const ROTTING_TURNS: u32 = 1000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Heap {
    pub gold: u32,
    pub items: Vec<Item>,
    /// The party has seen or detected it.
    pub is_known: bool,
}

impl Heap {
    pub(super) fn add(&mut self, rules: &Rules, item: Item) {
        if !self.items.iter_mut().any(|held| held.absorb(rules, item)) {
            self.items.push(Item { readied: false, ..item });
        }
        let expendable = self.items.iter().position(|&item| !is_precious(rules, item));
        if let Some(oldest) = expendable.filter(|_| self.items.len() > HEAP_LIMIT) {
            self.items.remove(oldest);
        }
    }

    fn is_empty(&self) -> bool {
        self.gold == 0 && self.items.is_empty()
    }
}

/// Whether nothing may destroy it.
pub(crate) fn is_precious(rules: &Rules, item: Item) -> bool {
    item.is(rules, ItemTraits::QUEST | ItemTraits::ARTIFACT)
}

/// Where an item is that a member means to eat or offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ItemPlace {
    /// A slot in the member's own pack.
    Pack(usize),
    /// A place in [`Game::underfoot`].
    Ground(usize),
}

impl Game {
    pub fn underfoot(&self) -> &[Item] {
        self.chart().heaps.get(&self.state.place.at).map_or(&[], |heap| &heap.items)
    }

    pub(in crate::game) fn lay(&mut self, item: Item) {
        let (world, at) = (self.world.clone(), self.state.place.at);
        let heap = self.chart_mut().heaps.entry(at).or_default();
        heap.add(&world.rules, item);
        heap.is_known = true;
    }

    /// Changes the heap on a square, if there is one, and clears it away once it is empty.
    pub(super) fn disturb<T>(
        &mut self,
        square: Square,
        change: impl FnOnce(&mut Heap) -> T,
    ) -> Option<T> {
        let heaps = &mut self.chart().heaps.contains_key(&square).then(|| self.chart_mut())?.heaps;
        let result = change(heaps.get_mut(&square)?);
        heaps.retain(|_, heap| !heap.is_empty());
        Some(result)
    }

    /// Pockets any gold on the party's square, and says what else is there.
    pub(super) fn inspect_heap(&mut self) {
        let (world, at, turn) = (self.world.clone(), self.state.place.at, self.state.delve.turn);
        let has_rotted = |item: &Item| {
            item.is(&world.rules, ItemTraits::CORPSE)
                && item.remains.is_some_and(|it| turn.saturating_sub(it.died) > ROTTING_TURNS)
        };
        let mut items = self.underfoot().to_vec();
        items.retain(|item| !has_rotted(item));
        let items: Vec<_> = items.into_iter().map(|item| self.size_up(item)).collect();
        let gold = self.disturb(at, |heap| {
            std::mem::replace(heap, Heap { gold: 0, items, is_known: true }).gold
        });
        if let Some(gold @ 1..) = gold {
            self.tell(Mood::Good, format!("You pick up {gold} gold."));
            self.receive_gold(gold);
        }
        let lead = if self.is_in_shop() { "For sale" } else { "On the ground" };
        let names: Vec<_> = self.underfoot().iter().map(|item| item.name(&world.rules)).collect();
        match &names[..] {
            [] => {}
            [first, second, others @ ..] if others.len() > 1 => {
                self.tell(
                    Mood::Clue,
                    format!("{lead}: {first}, {second} and {} more.", others.len()),
                );
            }
            _ => self.tell(Mood::Clue, format!("{lead}: {}.", names.join(", "))),
        }
    }

    pub fn pick_up(&mut self, who: Member, index: usize) -> Reply {
        self.check_unsold()?;
        self.take_up(who, index)
    }

    fn take_up(&mut self, who: Member, index: usize) -> Reply {
        self.lift(who, index, |item| format!("takes: {item}"))
    }

    /// Takes an item from the ground, whoever it belongs to. `deed` words that, given its name.
    pub(super) fn lift(
        &mut self,
        who: Member,
        index: usize,
        deed: impl Fn(String) -> String,
    ) -> Reply {
        self.check_roaming()?;
        let item = *self.underfoot().get(index).ok_or(rules::Refusal::NoItem)?;
        self.member(who).check_able()?;
        equipment::stow(&mut self.state.party[who.index()], &self.world.rules, item)?;
        self.disturb(self.state.place.at, |heap| heap.items.remove(index));
        self.sound(Noise::Item);
        self.tell(
            Mood::Good,
            format!("{} {}.", self.member(who).name, deed(item.name(self.rules()))),
        );
        if item.is(self.rules(), ItemTraits::OFFERING) && item.secrets.appearance.is_some() {
            self.claim_amulet(item);
        }
        self.handle(who, item);
        self.take_stock();
        Ok(())
    }

    /// Some corpses are as deadly to a bare hand as they were in life.
    fn handle(&mut self, who: Member, item: Item) {
        let rules = self.rules();
        let monster = item.carcass(rules).filter(|_| item.is(rules, ItemTraits::CORPSE));
        let peril = monster
            .and_then(|it| equipment::peril_of_touching(self.member(who), rules, it))
            .cloned();
        if let Some(touch) = peril {
            self.affect(&touch, self.dungeon_caster(), who);
        }
    }

    /// No one who holds the true amulet can doubt it, and nor can anything else on the floor.
    fn claim_amulet(&mut self, amulet: Item) {
        self.learn_kind(amulet.kind);
        self.raise_alarm(self.map().size());
        self.sound(Noise::SpellHoly);
        self.tell(
            Mood::Story,
            "It is warm, and far heavier than it looks. Three gods turn their heads, and so does \
             everything between you and the daylight. Take it up to the high altars.",
        );
    }

    /// Gives everything but corpses to `who`, or else to whoever has room.
    pub fn pick_up_all(&mut self, who: Member) -> Reply {
        self.check_unsold()?;
        let wanted = |game: &Self| {
            game.underfoot().iter().position(|it| !it.is(game.rules(), ItemTraits::CORPSE))
        };
        wanted(self).ok_or(rules::Refusal::NoItem)?;
        while let Some(index) = wanted(self) {
            self.take_up(who, index).or_else(|refusal| {
                Member::all()
                    .any(|other| self.take_up(other, index).is_ok())
                    .then_some(())
                    .ok_or(refusal)
            })?;
        }
        Ok(())
    }

    /// An item that the party may do as it likes with.
    pub fn own_item(&self, who: Member, from: ItemPlace) -> Reply<Item> {
        self.check_roaming()?;
        match from {
            ItemPlace::Pack(slot) => Ok(self.member(who).pack.get(slot)?),
            ItemPlace::Ground(index) => {
                self.check_unsold()?;
                Ok(*self.underfoot().get(index).ok_or(rules::Refusal::NoItem)?)
            }
        }
    }

    /// Uses up one of an item that [`Game::own_item`] has given.
    pub(super) fn consume(&mut self, who: Member, from: ItemPlace) {
        match from {
            ItemPlace::Pack(slot) => {
                self.state.party[who.index()].pack.expend(&self.world.rules, slot)
            }
            ItemPlace::Ground(index) => {
                _ = self.disturb(self.state.place.at, |heap| match &mut heap.items[index].count {
                    count @ 2.. => *count -= 1,
                    _ => _ = heap.items.remove(index),
                })
            }
        }
    }

    /// Lays on the ground what the slain leave: some of their corpses, and what they drop.
    pub(in crate::game) fn leave_remains(&mut self, slain: &[Creature]) {
        let world = self.world.clone();
        let mut corpses = Vec::new();
        for id in slain.iter().filter_map(Creature::body_kind) {
            let monster = &world.rules.monsters[id];
            if monster.meat.is_some()
                && corpses.len() < CORPSES_PER_BATTLE
                && (!corpses.contains(&id) || self.state.rng.percent(CORPSE_CHANCE))
            {
                corpses.push(id);
            }
            for &(kind, chance) in &monster.drops {
                if self.state.rng.percent(chance) {
                    let item = self.forge(kind);
                    self.lay(item);
                }
            }
        }
        if let Some(kind) = world.rules.item_with(ItemTraits::CORPSE) {
            let (corpse, died) = (Item::new(&world.rules, kind, 0), self.state.delve.turn);
            for monster in corpses {
                self.lay(Item { remains: Some(Remains { monster, died }), ..corpse });
            }
        }
        self.state.delve.kills = self.state.delve.kills.saturating_add(slain.len() as u32);
        self.inspect_heap();
    }
}
