//! What lies in wait: monsters, traps and chests.

use std::collections::BTreeSet;
use std::sync::Arc;

use strum::{Display, VariantArray};

use crate::rules::magic::Power;
use crate::rules::{Creature, Dice, Id, Item, Monster, Rng, Rules, Square};

const MONSTER_LIMIT: usize = 40;

/// So many of each kind of monster.
#[derive(Clone, Debug)]
pub(crate) struct BandTemplate(pub Vec<(Dice, Id<Monster>)>);

impl BandTemplate {
    pub fn spawn(&self, rules: &Rules, rng: &mut Rng) -> Vec<Creature> {
        let mut monsters = Vec::new();
        for &(count, kind) in &self.0 {
            let room = MONSTER_LIMIT - monsters.len();
            let count = usize::try_from(count.roll(rng)).unwrap_or(0).min(room);
            monsters.extend((0..count).map(|_| Creature::spawn(rules, rng, kind)));
        }
        monsters
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Wanderers {
    pub weight: u16,
    /// Where they are met. Empty for the whole map.
    pub haunts: BTreeSet<Square>,
    pub band: BandTemplate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum TrapPlace {
    Floor,
    Chest,
    Door,
}

#[derive(Clone, Debug)]
pub(crate) struct Trap {
    pub power: Arc<Power>,
    pub found: Vec<TrapPlace>,
    /// The lowest map level on which locks have it.
    pub level: u8,
}

/// What a chest holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Chest {
    pub gold: u32,
    pub items: Vec<Item>,
    pub trap: Option<Arc<Power>>,
}
