//! Face to face with one of the floor's bands.

use super::{Band, Sighting, Temper, Watch};
use crate::game::encounter::{CALM_STEPS, roll_call};
use crate::game::{BandTemplate, Encounter, Game, Member, Mood, Noise, Phase, Reaction};
use crate::rules::combat::Side;
use crate::rules::{
    Attitude, Conduct, Creature, Dice, Intrinsics, Office, Square, Status, conduct, health,
};

/// The percentage chance of slipping past sleepers, before half of the party's stealth is added.
const TIPTOE_CHANCE: i32 = 35;

/// What can be done at a meeting besides fighting, waiting and running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parley {
    /// A priest holds out the plate.
    Alms,
    /// A shopkeeper wants this much.
    Bill(u32),
}

impl Game {
    /// The band that the party is facing, if it is one of the floor's own.
    pub fn met_band(&self) -> Option<(Square, &Band)> {
        let Phase::Encounter(Encounter { lair: Some(square), .. }) = self.phase else {
            return None;
        };
        Some((square, self.chart().bands.get(&square)?))
    }

    pub fn parley(&self) -> Option<Parley> {
        let (_, band) = self.met_band()?;
        match (band.office(self.rules())?, band.temper) {
            (Office::Priest, Temper::Peaceful) => Some(Parley::Alms),
            (Office::Shopkeeper, Temper::Awake) => Some(Parley::Bill(self.chart().bill.total())),
            _ => None,
        }
    }

    fn creatures_of(&mut self, square: Square) -> Vec<Creature> {
        let counts = self.chart().bands[&square].troops.iter();
        let band = BandTemplate(
            counts.map(|&(count, kind)| (Dice::default().plus(count.into()), kind)).collect(),
        );
        self.raise_band(&band)
    }

    /// Comes face to face with the band on a square.
    pub(in crate::game) fn meet_band(&mut self, square: Square) {
        let band = &self.chart().bands[&square];
        let cry = band.chief(self.rules()).and_then(|chief| chief.cry.clone());
        if cry.is_some() && band.temper == Temper::Asleep {
            self.rouse(square);
        }
        let (monsters, temper) = (self.creatures_of(square), self.chart().bands[&square].temper);
        let names = roll_call(self.rules(), &monsters);
        self.sound(Noise::Encounter);
        self.note_in_bestiary(&monsters);
        self.enter(Phase::Encounter(Encounter {
            monsters,
            alert: temper != Temper::Asleep,
            lair: Some(square),
        }));
        self.tell(
            Mood::Story,
            match (self.parley(), temper) {
                (Some(Parley::Bill(gold)), _) => {
                    format!("The shopkeeper bars your way. \"That will be {gold} gold.\"")
                }
                (Some(Parley::Alms), _) => format!("You meet {names}, who holds out the plate."),
                (None, Temper::Asleep) => format!("You come upon {names}, fast asleep."),
                (None, Temper::Awake) => format!("You are face to face with {names}."),
                (None, Temper::Peaceful) => format!("You meet {names}, meaning you no harm."),
            },
        );
        if let Some(cry) = cry {
            self.tell(Mood::Story, cry);
        }
    }

    /// A band that no one saw or sensed strikes first. A warning is heeded even in sleep, and one
    /// that has business with the party speaks first.
    pub(super) fn be_set_upon(&mut self, square: Square, vigil: Watch) {
        let sighting = self.sightings().get(&square).copied();
        let chief = self.chart().bands[&square].chief(self.rules());
        let is_expected = sighting.is_some_and(|it| vigil == Watch::Kept || it != Sighting::Seen)
            || self.party_has(Intrinsics::WARNING)
            || chief.is_some_and(|it| it.office.is_some() || it.cry.is_some());
        if square != self.state.place.at {
            self.state.place.facing = self.state.place.at.bearing(square);
        }
        if is_expected {
            return self.meet_band(square);
        }
        let monsters = self.creatures_of(square);
        self.sound(Noise::Encounter);
        self.tell(
            Mood::Bad,
            format!("You are ambushed by {}!", roll_call(self.rules(), &monsters)),
        );
        self.engage(square, monsters, Some(Side::Party));
    }

    pub(in crate::game) fn react_to_band(
        &mut self,
        square: Square,
        mut monsters: Vec<Creature>,
        reaction: Reaction,
    ) {
        let Some(band) = self.chart().bands.get(&square).cloned() else { return self.roam() };
        let (is_settled, is_asleep) =
            (band.is_settled(self.rules()), band.temper == Temper::Asleep);
        if matches!(self.parley(), Some(Parley::Bill(_))) && self.chart().bill.damages > 0 {
            self.answer_together(Conduct::RefusingDamages);
        }
        let tiptoe = TIPTOE_CHANCE + self.stealth() / 2;
        match reaction {
            Reaction::Attack if is_asleep => {
                monsters
                    .iter_mut()
                    .for_each(|it| _ = health::inflict(it, self.rules(), Status::Asleep));
            }
            Reaction::Attack => {}
            Reaction::Wait if is_settled || (is_asleep && self.state.rng.percent(tiptoe)) => {
                return self.slip_past(square);
            }
            Reaction::Flee if is_settled || is_asleep => return self.roam(),
            Reaction::Flee if self.outrun() => {
                self.state.calm = CALM_STEPS;
                self.tell(Mood::Plain, "You gain a few steps on them. Use them.");
                return self.roam();
            }
            Reaction::Wait => self.tell(Mood::Bad, "You are attacked!"),
            Reaction::Flee => self.tell(Mood::Bad, "You are run down!"),
        }
        self.engage(square, monsters, None);
    }

    /// The party and the band change places.
    fn slip_past(&mut self, square: Square) {
        let place = self.state.place;
        self.roam();
        if square == place.ahead() {
            self.shift_band(square, place.at);
            self.tell(Mood::Plain, "You edge past.");
            self.advance();
        }
    }

    fn engage(&mut self, square: Square, monsters: Vec<Creature>, surprised: Option<Side>) {
        let band = self.chart_mut().bands.remove(&square);
        self.lair = Some(square);
        if band.is_some_and(|it| it.temper == Temper::Peaceful) {
            self.provoke(monsters);
        } else {
            self.join_battle(monsters, surprised);
        }
    }

    /// Attacks the peaceful, for which everyone answers.
    pub(in crate::game) fn provoke(&mut self, monsters: Vec<Creature>) {
        let world = self.world.clone();
        if let Some(chief) = monsters.first().and_then(|it| it.monster(&world.rules)) {
            self.answer_together(Conduct::Angering(chief));
        }
        self.answer_together(Conduct::StrikingPeaceful);
        self.muster(monsters, None, Attitude::Peaceful);
    }

    /// Puts back on its square what is left of a band that the party has run from.
    pub(in crate::game) fn spare(&mut self, survivors: &[Creature]) {
        let groups = survivors.chunk_by(|one, other| one.kind == other.kind);
        let band: Vec<_> =
            groups.filter_map(|group| Some((group.len() as u8, group[0].body_kind()?))).collect();
        if let Some(square) = self.lair.filter(|_| !band.is_empty()) {
            self.chart_mut().bands.insert(square, Band { troops: band, temper: Temper::Awake });
        }
    }

    pub(super) fn answer_for(&mut self, who: Member, conduct: Conduct) {
        self.befall(who, |member, rules, _| conduct::judge(member, rules, conduct));
    }

    fn answer_together(&mut self, conduct: Conduct) {
        self.able().collect::<Vec<_>>().into_iter().for_each(|who| self.answer_for(who, conduct));
    }
}
