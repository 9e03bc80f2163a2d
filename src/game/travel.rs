//! Walking, turning and searching, in first person and outdoors.

use super::story::Trigger;
use super::{Border, Edge, Footing, Game, Lock, Member, Mood, Noise, Phase, Place, Reply, Setting};
use crate::rules::magic::PartyEffect;
use crate::rules::{Direction, Intrinsics, Skill, Square};

const STEP_MINUTES: u32 = 1;
const SEARCH_MINUTES: u32 = 10;
/// Added to Spot Trap when the party takes its time.
pub(super) const SEARCH_BONUS: i32 = 30;
const STEPS_PER_MAGIC_POINT: u32 = 20;
/// An anti-magic square takes this share of a caster's maximum.
const ANTI_MAGIC_SHARE: i32 = 5;
/// How far Detect Traps, Sense Special and Trap Zap reach.
const SENSE_SQUARES: i16 = 3;

impl Game {
    pub fn face(&mut self, way: Direction) -> Reply {
        self.check_roaming()?;
        self.state.place.facing = way;
        self.sense_ahead();
        Ok(())
    }

    /// Tries to move one square forward.
    pub fn step(&mut self) -> Reply {
        self.check_roaming()?;
        self.state.lodged = false;
        let place = self.state.place;
        let edge = self.edge(place.border());
        let barrier = self.barrier(place.ahead());
        if edge.is_locked() && barrier.is_none() {
            self.sound(Noise::DoorLocked);
            self.tell(Mood::Plain, "The door is locked.");
            self.enter(Phase::Lock(Lock::Door));
        } else if edge.is_passable() && barrier.is_none() {
            self.approach();
        } else if !self.trigger(&Trigger::Push, self.leader()) && !self.phase_through() {
            self.sound(if edge == Edge::Sealed { Noise::DoorLocked } else { Noise::Bump });
            let reason = match edge {
                Edge::Sealed => {
                    "The door is held by more than a lock. No pick, shoulder or spell will open it."
                        .into()
                }
                Edge::Grate => "Bars block the way.".into(),
                Edge::Wall => "A wall blocks the way.".into(),
                _ => barrier.unwrap_or_default(),
            };
            self.tell(Mood::Plain, reason);
        }
        Ok(())
    }

    /// Why the party cannot stand on a square, if it cannot.
    pub fn barrier(&self, square: Square) -> Option<String> {
        if self.map().cell(square).is_none() {
            return Some("You can go no farther.".into());
        }
        let terrain = self.terrain(square)?;
        match terrain.footing {
            Footing::Firm => None,
            Footing::Steep if self.can_climb() => None,
            Footing::Steep => Some("None of you knows how to climb mountains.".into()),
            Footing::Water | Footing::Impassable => {
                Some(format!("The way is blocked by {}.", terrain.name.to_lowercase()))
            }
        }
    }

    pub fn can_climb(&self) -> bool {
        self.world.campaign.mountaineering.is_some_and(|flag| self.state.flags.contains(&flag))
    }

    /// Goes through the open way ahead, unless there is something beyond it to stop for.
    pub(super) fn approach(&mut self) {
        if !self.balk() && !self.spot_trap_ahead() {
            self.advance();
        }
    }

    /// Moves onto the square ahead, and plays out whatever is there.
    pub(super) fn advance(&mut self) {
        let from = self.state.place;
        let edge = self.edge(from.border());
        if edge == Edge::Secret {
            self.discover(from.border(), "You pass through a secret door!");
        }
        let terrain_minutes = self.terrain(from.ahead()).map(|terrain| terrain.minutes);
        self.sound(match edge {
            Edge::Door | Edge::Discovered => Noise::Door,
            _ if terrain_minutes.is_some() => Noise::StepOutdoors,
            _ => Noise::Step,
        });
        self.put_party(Place { at: from.ahead(), ..from });
        self.state.delve.detected.clear();
        self.tread(from.at);
        self.take_turn(terrain_minutes.unwrap_or(if self.state.searching {
            SEARCH_MINUTES
        } else {
            STEP_MINUTES
        }));
        self.flow_magic();
        self.spring_trap_underfoot();
        self.roam();
        // A trap door, teleport or recall may have taken the party elsewhere.
        let Place { map, at, .. } = self.state.place;
        if self.is_roaming() && (map, at) == (from.map, from.ahead()) {
            self.arrive(from);
        }
    }

    /// Plays the square's own event, then any search, and only if neither gave anything, monsters.
    fn arrive(&mut self, from: Place) {
        let here = self.state.place;
        self.came_from = Some(from);
        let mut eventful = self.trigger(&Trigger::Enter, self.leader());
        let searching = self.state.searching && self.map().setting != Setting::Outdoors;
        if searching && self.is_roaming() && self.state.place == here {
            self.came_from = Some(from);
            eventful |= self.search_square();
        }
        if !searching && self.is_roaming() && self.party_has(Intrinsics::SEARCHING) {
            self.find_secret_doors();
        }
        if !eventful {
            self.meet_wanderers(1);
        }
        if self.is_roaming() {
            self.came_from = None;
            self.sense_ahead();
        }
    }

    pub(super) fn put_party(&mut self, place: Place) {
        self.open_chart(place.map);
        self.state.place = place;
        self.chart_mut().visited.insert(place.at);
        self.look_around();
    }

    /// Steps back to where the party came from, facing away.
    pub(super) fn retreat(&mut self) {
        if let Some(from) = self.came_from.take() {
            self.put_party(Place { facing: from.facing.reversed(), ..from });
        }
    }

    /// Walking slowly restores magic, except where the ground drinks it.
    fn flow_magic(&mut self) {
        self.state.steps = self.state.steps.wrapping_add(1);
        let drained = self.cell().is_some_and(|cell| cell.anti_magic);
        for member in self.state.party.iter_mut().filter(|member| member.is_living()) {
            if drained {
                member.magic.now =
                    (member.magic.now - 1 - member.magic.most / ANTI_MAGIC_SHARE).max(0);
            } else if member.career.is_none()
                && self.state.steps.is_multiple_of(STEPS_PER_MAGIC_POINT)
            {
                member.magic.restore(1);
            }
        }
        if drained {
            self.tell(Mood::Bad, "The air here is flat and dead. Your magic seeps away.");
        }
    }

    pub fn toggle_search(&mut self) -> Reply {
        self.check_roaming()?;
        self.state.searching = !self.state.searching;
        let news = if self.state.searching {
            "You will search as you go, at ten minutes a step."
        } else {
            "You will walk without searching."
        };
        self.tell(Mood::Plain, news);
        Ok(())
    }

    /// Searches the party's square: Look in first person, and Search outdoors.
    pub fn look(&mut self) -> Reply {
        self.check_roaming()?;
        self.take_turn(SEARCH_MINUTES);
        self.roam();
        // Searching outdoors ranges widely, and is twice as likely to meet something.
        let chances = if self.map().setting == Setting::Outdoors { 2 } else { 1 };
        if self.is_roaming() && !self.search_square() && !self.meet_wanderers(chances) {
            self.tell(Mood::Plain, "You search, and find nothing.");
        }
        Ok(())
    }

    /// Tells whether anything was found.
    fn search_square(&mut self) -> bool {
        let found = self.find_secret_doors();
        self.trigger(&Trigger::Search, self.leader()) || found
    }

    fn find_secret_doors(&mut self) -> bool {
        let mut found = false;
        for way in Direction::ALL {
            let border = Border::of(self.state.place.at, way);
            let chance = self.best_skill(Skill::SpotTrap) + SEARCH_BONUS;
            if self.edge(border) == Edge::Secret && self.state.rng.percent(chance) {
                self.discover(
                    border,
                    &format!("You find a secret door to the {}!", way.to_string().to_lowercase()),
                );
                found = true;
            }
        }
        found
    }

    fn discover(&mut self, border: Border, news: &str) {
        self.chart_mut().edges.insert(border, Edge::Discovered);
        self.sound(Noise::Secret);
        self.tell(Mood::Clue, news);
    }

    pub fn utter(&mut self, who: Member, words: &str) -> Reply {
        self.check_roaming()?;
        self.member(who).check_able()?;
        self.tell(Mood::Plain, format!("{} says, \"{}\"", self.member(who).name, words.trim()));
        if !self.trigger(&Trigger::utterance(words), who) {
            self.tell(Mood::Plain, "Nothing happens.");
        }
        Ok(())
    }

    /// The squares straight ahead that spells can sense, through any walls.
    pub(super) fn squares_ahead(&self) -> impl Iterator<Item = Square> + use<> {
        let place = self.state.place;
        (1..=SENSE_SQUARES).map(move |steps| place.at.walk(place.facing, steps))
    }

    pub(super) fn sense_ahead(&mut self) {
        let special =
            self.is_blessed(PartyEffect::SenseSpecial) && self.map().setting == Setting::Dungeon;
        let traps = special || self.is_blessed(PartyEffect::DetectTraps);
        for (square, feet) in self.squares_ahead().zip((10..).step_by(10)) {
            if traps && self.armed_trap(square).is_some() {
                self.mark_trap(square);
                self.tell(Mood::Clue, format!("You sense a trap {feet} feet ahead."));
            } else if special && self.is_special(square) {
                self.tell(
                    Mood::Clue,
                    format!("You sense something out of the ordinary {feet} feet ahead."),
                );
            }
        }
    }

    /// Whether a square holds stairs, dead air, or an event that can still happen.
    pub fn is_special(&self, square: Square) -> bool {
        self.map().cell(square).is_some_and(|cell| cell.anti_magic)
            || self.pending_events(square).next().is_some()
    }
}
