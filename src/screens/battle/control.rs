//! Whether the player or the tactician is playing the party, and when control goes back.

use crate::game::{Game, Member};
use crate::rules::Failing;
use crate::rules::combat::{Battle, Fighter, FighterId, Side};

/// Control goes back after this many rounds in which no one is hurt.
const STALEMATE_ROUNDS: u32 = 5;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    /// Each member as its standing orders say.
    #[default]
    AsOrdered,
    /// The tactician plays everyone.
    Quick,
    /// The player has taken everyone back.
    ByHand,
}

#[derive(Default)]
pub(super) struct Control {
    mode: Mode,
    since_round: u32,
    /// The members who were on their feet when the tactician last played.
    standing: Vec<FighterId>,
    /// And those who were failing.
    failing: Vec<Alarm>,
}

fn members_standing(battle: &Battle) -> Vec<FighterId> {
    let members = battle.roster.standing(Side::Party).filter(|(_, it)| it.is_member());
    members.map(|(id, _)| id).collect()
}

#[derive(Clone, Copy, PartialEq)]
struct Alarm {
    who: FighterId,
    how: Failing,
    is_imminent: bool,
}

fn failing(battle: &Battle) -> Vec<Alarm> {
    let alarm = |(who, member): (FighterId, &Fighter)| {
        let how = Failing::of(&member.creature, false)?;
        Some(Alarm { who, how, is_imminent: how.is_imminent(&member.creature) })
    };
    battle.roster.members().filter_map(alarm).collect()
}

impl Control {
    pub fn as_ordered(battle: &Battle) -> Self {
        Self {
            mode: Mode::AsOrdered,
            since_round: battle.round(),
            standing: members_standing(battle),
            failing: failing(battle),
        }
    }

    pub fn quick(battle: &Battle) -> Self {
        Self { mode: Mode::Quick, ..Self::as_ordered(battle) }
    }

    pub fn take_back(&mut self) {
        self.mode = Mode::ByHand;
    }

    pub fn is_quick(&self) -> bool {
        self.mode == Mode::Quick
    }

    /// Whether the tactician is playing anyone.
    pub fn is_delegating(&self, game: &Game) -> bool {
        self.is_quick()
            || (self.mode == Mode::AsOrdered && game.party().orders.iter().any(|it| it.is_quick))
    }

    /// Whether the tactician is to play the member whose turn it is.
    pub fn plays_turn(&self, game: &Game) -> bool {
        let who = game.battle().and_then(|battle| Member::new(battle.active().0));
        match self.mode {
            Mode::Quick => true,
            Mode::AsOrdered => who.is_some_and(|who| game.party().orders[who.index()].is_quick),
            Mode::ByHand => false,
        }
    }

    /// Before the tactician plays a member: hands control back if it should, and says why.
    pub fn review(&mut self, battle: &Battle) -> Option<String> {
        let before = std::mem::replace(&mut self.standing, members_standing(battle));
        let fallen = before.into_iter().find(|id| !self.standing.contains(id) && !battle[*id].fled);
        let quiet_rounds = battle.quiet_rounds().min(battle.round() - self.since_round);
        let known = std::mem::replace(&mut self.failing, failing(battle));
        let alarm = self.failing.iter().find(|it| !known.contains(it));
        let reason = match fallen {
            Some(who) => format!("{} has fallen.", battle[who].creature.name),
            None if let Some(&Alarm { who, how, .. }) = alarm => {
                format!("{} {how}.", battle[who].creature.name)
            }
            None if quiet_rounds >= STALEMATE_ROUNDS => "No one is getting anywhere.".into(),
            None => return None,
        };
        self.take_back();
        Some(format!("{reason} The fight is yours to direct."))
    }
}
