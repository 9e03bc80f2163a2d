//! A descent that has yet to begin.

use std::sync::Arc;

use crate::game::{Member, NewGame, PARTY_SIZE, World};
use crate::rules::{Creature, Ruleset};
use crate::screens::front::slides::Slides;
use crate::screens::{Flow, Response, Session};

/// Few enough to be read out to a friend.
pub(super) const SEED_DIGITS: u32 = 9;

/// What has been chosen so far.
pub(super) struct Descent {
    pub world: Arc<World>,
    pub new_game: NewGame,
    pub party: [Option<Creature>; PARTY_SIZE],
}

impl Descent {
    pub fn new(session: &Session) -> Response<Self> {
        Ok(Self {
            world: session.content.world_of(Ruleset::Depths)?.clone(),
            new_game: NewGame::seeded(session.seed % 10_u64.pow(SEED_DIGITS)),
            party: Default::default(),
        })
    }

    pub fn begin_with(&self, party: [Creature; PARTY_SIZE]) -> Flow {
        Flow::open(Slides::opening(self.world.clone(), party, self.new_game))
    }

    /// The first empty place.
    pub fn vacancy(&self) -> Option<Member> {
        Member::all().find(|place| self.party[place.index()].is_none())
    }

    /// Those in every place of the party but this one.
    pub fn besides(&self, place: usize) -> impl Iterator<Item = &Creature> {
        let others = self.party.iter().enumerate().filter(move |&(other, _)| other != place);
        others.filter_map(|(_, member)| member.as_ref())
    }
}
