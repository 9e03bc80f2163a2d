//! The fields that only a game with generated floors has.

use enum_map::EnumMap;

use super::{LONG_INT, Maker};
use crate::game::{
    Band, Bill, Border, Chart, Delve, Edge, Heap, Keeping, Map, PET_LIMIT, Pet, Spot, State,
    Survivor,
};
use crate::rules::combat::Ally;
use crate::rules::magic::Learnt;
use crate::rules::{
    Career, Creature, Direction, Faith, Form, Hunger, Id, IntrinsicSource, Intrinsics, Item,
    Losses, NAME_LIMIT, Origin, POINT_PARTS, Pack, Regrowth, Remains, SACK_ROOM, Secrets, Sort,
    Square, Stomach,
};
use crate::save::layout::depths::Condition;

impl Maker {
    fn maybe<T>(&mut self, make: impl Fn(&mut Self) -> T) -> Option<T> {
        self.rng.one_in(2).then(|| make(self))
    }

    fn long(&mut self) -> u32 {
        self.number(0, u32::MAX)
    }

    fn word(&mut self) -> u16 {
        self.number(0, u16::MAX)
    }

    fn byte(&mut self) -> u8 {
        self.number(0, u8::MAX)
    }

    pub(super) fn article(&mut self, item: Item) -> Item {
        let rules = &self.world.rules;
        let is_spent = item.sort(rules).is_some_and(Sort::is_rechargeable) && self.rng.one_in(2);
        Item {
            plus: self.number(-Item::PLUS_LIMIT, Item::PLUS_LIMIT),
            count: if is_spent { 0 } else { item.count },
            curse: self.variant(),
            brand: self.maybe(Self::variant),
            remains: self.maybe(|it| Remains { monster: it.id(&rules.monsters), died: it.long() }),
            secrets: Secrets {
                appearance: self.maybe(|it| it.id(&rules.appearances)),
                curse: self.rng.one_in(2),
                plus: self.rng.one_in(2),
            },
            ..item
        }
    }

    pub(super) fn give_calling(&mut self, character: &mut Creature) {
        let rules = &self.world.rules;
        self.give_parts(character);
        let items = self.some(rules.tables.pack_size + SACK_ROOM, Self::item);
        character.pack = Pack::holding(items).unwrap();
        for _ in 0..self.rng.below(3) {
            let (turns, Condition(condition)) = (self.word(), self.variant());
            if !character.is(condition) {
                character.conditions.set_turns(condition, turns);
            }
            character.acquired.add(self.gift());
        }
        character.form = self.maybe(|it| Form {
            monster: it.id(&rules.monsters),
            turns: it.word(),
            own_health: it.pool(1, 1),
        });
    }

    fn give_parts(&mut self, character: &mut Creature) {
        let rules = &self.world.rules;
        let spells: std::collections::BTreeSet<_> = self.some(4, |it| it.id(&rules.book_spells));
        let learnt = spells.into_iter().rev().map(|spell| Learnt {
            spell,
            is_forgotten: self.rng.one_in(2),
            is_proven: self.rng.one_in(2),
        });
        character.spellbook = learnt.collect();
        character.faith = Some(Faith {
            side: self.variant(),
            first_side: self.variant(),
            record: self.number(-Faith::RECORD_LIMIT, Faith::RECORD_LIMIT),
            patience: self.word(),
            anger: self.byte(),
            is_in_debt: self.rng.one_in(2),
            is_crowned: self.rng.one_in(2),
            side_beneath: self.maybe(Self::variant),
        });
        let nutrition = self.number(*Hunger::RANGE.start(), *Hunger::RANGE.end());
        character.stomach = Some(Stomach { nutrition });
        character.losses = Losses {
            best_experience: self.number(0, LONG_INT),
            levels: self.number(0, rules.tables.ranks.highest() - character.level),
            attributes: EnumMap::from_fn(|_| self.number(0, 40)),
        };
        character.career = Some(Career {
            mana_gained: self.number(-999, 999),
            undoing: self.text(Career::UNDOING_LIMIT),
            boons: (0..self.rng.below(3)).map(|_| self.variant()).collect(),
            calling: self.id(&rules.callings),
            sex: self.variant(),
            exercise: EnumMap::from_fn(|_| self.number(-99, 99)),
            practice: EnumMap::from_fn(|_| if self.rng.one_in(6) { self.word() } else { 0 }),
            age: self.long(),
        });
        character.regrowth = Regrowth {
            health: self.number(0, POINT_PARTS - 1),
            mana: self.number(0, POINT_PARTS - 1),
        };
    }

    fn gift(&mut self) -> IntrinsicSource {
        let rules = &self.world.rules;
        let (monster, item) = (self.id(&rules.monsters), self.id(&rules.items));
        let origins = [
            Origin::Race,
            Origin::Level(self.number(1, rules.tables.ranks.highest())),
            Origin::Body(monster),
            Origin::Gear(item),
            Origin::Used(item),
            Origin::Corpse(monster),
            Origin::Foe(monster),
            Origin::Spell(self.id(&rules.book_spells)),
            Origin::Prayer,
            Origin::Priest,
            Origin::Dungeon,
        ];
        let all: Vec<_> = Intrinsics::all().iter().collect();
        IntrinsicSource {
            intrinsics: *self.rng.pick(&all).unwrap(),
            origin: *self.rng.pick(&origins).unwrap(),
            turns: self.maybe(Self::word),
        }
    }

    pub(super) fn furnish(&mut self, map: Id<Map>, chart: &mut Chart) {
        let world = self.world;
        if world.maps[map].depth > 0 {
            chart.edges.extend(self.some::<_, Vec<_>>(9, |it| (it.way(map), Edge::Open)));
            chart.edges.retain(|&border, edge| *edge != Edge::Wall && self.is_inside(map, border));
        }
        chart.mapped = self.some(20, |it| it.square(map));
        chart.lit = self.some(20, |it| it.square(map));
        chart.fixtures = self.some(4, |it| (it.square(map), it.id(&world.fixtures)));
        chart.rooms = self.some(4, |it| (it.square(map), it.id(&world.set_pieces)));
        chart.heaps = self.some(3, |it| (it.square(map), it.heap()));
        chart.bands = self.some(3, |it| (it.square(map), it.band()));
        chart.bill = Bill { goods: self.long(), damages: self.long() };
    }

    fn way(&mut self, map: Id<Map>) -> Border {
        Border::of(self.square(map), self.variant())
    }

    fn is_inside(&self, map: Id<Map>, border: Border) -> bool {
        let (square, side) = border.parts();
        [square, square.step(side)].iter().all(|&it| self.world.maps[map].cell(it).is_some())
    }

    fn heap(&mut self) -> Heap {
        Heap { gold: self.long(), items: self.some(3, Self::item), is_known: self.rng.one_in(2) }
    }

    fn band(&mut self) -> Band {
        let troop = |it: &mut Self| (it.number(1, u8::MAX), it.id(&it.world.rules.monsters));
        let band = [vec![troop(self)], self.some(2, troop)].concat();
        let survivor = Survivor { kind: band[0].1, health: self.pool(1, 1), slowings: self.byte() };
        Band { troops: band, temper: self.variant(), survivors: vec![survivor] }
    }

    fn pet(&mut self) -> Pet {
        let (world, map) = (self.world, self.id(&self.world.maps));
        let spot = Spot { map, at: self.square(map) };
        let keepings = [
            Keeping::AtHeel,
            Keeping::Leashed,
            Keeping::Ridden,
            Keeping::Waiting(spot),
            Keeping::Lost(spot),
        ];
        Pet {
            name: self.text(NAME_LIMIT),
            body: Ally { kind: self.id(&world.rules.monsters), health: self.pool(1, 1) },
            tameness: self.number(1, Pet::DEVOTED),
            stomach: Stomach {
                nutrition: self.number(*Hunger::RANGE.start(), *Hunger::RANGE.end()),
            },
            keeping: keepings[self.rng.below(keepings.len())],
            robbed: self.byte(),
            is_saddled: self.rng.one_in(2),
        }
    }

    /// Gives the party a past in the dungeon, a chart where it stands, and a way out of its square.
    pub(super) fn descend(&mut self, state: &mut State) {
        let (world, rules, place) = (self.world, &self.world.rules, state.place);
        state.delve = Delve {
            seed: u64::from(self.long()) << u32::BITS | u64::from(self.long()),
            death: self.variant(),
            turn: self.long(),
            deepest: self.number(0, world.bottom()),
            recall_depth: self.number(0, world.bottom()),
            recall: self.byte(),
            kills: self.long(),
            gifts: self.byte(),
            sold: self.some(4, |it| ((it.id(&rules.items), it.variant()), it.number(1, u8::MAX))),
            appearances: self.some(4, |it| (it.id(&rules.items), it.id(&rules.appearances))),
            artifacts: self.some(4, |it| it.id(&rules.items)),
            uniques: self.some(4, |it| it.id(&rules.monsters)),
            detected: self.some(4, |it| it.square(place.map)),
        };
        state.party.pickup = EnumMap::from_fn(|_| self.variant());
        state.party.pets.0 = (0..=self.rng.below(PET_LIMIT)).map(|_| self.pet()).collect();
        let chart = state.atlas.chart_mut(place.map);
        self.furnish(place.map, chart);
        let around = |square: Square| Direction::ALL.map(|way| Border::of(square, way));
        let ways = place.at.surroundings(2).flat_map(around);
        chart
            .edges
            .extend(ways.filter(|&it| self.is_inside(place.map, it)).map(|it| (it, Edge::Open)));
    }
}
