//! Magic that changes a floor. None of it removes a way off the floor, or cuts a part of it off.

use super::Role;
use super::heaps::is_precious;
use crate::game::battlefield::SCALE;
use crate::game::{Border, Edge, Game, Member, Mood, Noise};
use crate::rules::combat::{QUAKE_CHANCE, RUIN_CHANCE};
use crate::rules::magic::Shaping;
use crate::rules::{Direction, Id, ItemTraits, Monster, Square, Traits};

/// In the battlefield's squares, as the books give it.
const DESTRUCTION_RADIUS: u8 = 15;
/// The squares that light reaches beyond the party's own.
const LIGHT_REACH: i16 = 4;

impl Game {
    pub(in crate::game) fn shape(&mut self, shaping: Shaping, who: Member) {
        let at = self.state.place.at;
        let news = match shaping {
            Shaping::Light => self.light_up(at),
            Shaping::Alarm => {
                self.raise_alarm(self.map().size());
                "Everything on the floor has heard that."
            }
            Shaping::Purge => return self.purge(),
            Shaping::Unbar => self.unbar(at),
            _ if self.depth() == 0 => "The ground here will not be changed.",
            Shaping::Dig => self.dig(who),
            Shaping::Doors => self.raise_doors(at),
            Shaping::Stairs => self.cut_stairs(at),
            Shaping::Glyph | Shaping::Rune if self.role(at) != Role::Scenery => {
                "There is no clear ground here for a glyph."
            }
            Shaping::Glyph | Shaping::Rune => {
                self.build(at, if shaping == Shaping::Rune { Role::Rune } else { Role::Glyph });
                "A glyph shines underfoot."
            }
            Shaping::Destruction => self.destroy(),
            Shaping::Remake => self.remake(),
        };
        self.tell(Mood::Plain, news);
    }

    /// The floor's artifacts turn up somewhere on the new one, and its living uniques may be met
    /// again. The slain ones stay slain.
    fn remake(&mut self) -> &'static str {
        let (world, old) = (self.world.clone(), std::mem::take(self.chart_mut()));
        for (_, kind) in old.bands.values().flat_map(|band| &band.troops) {
            self.state.delve.uniques.remove(kind);
        }
        self.draw_chart(self.state.place.map, self.state.rng.state());
        let mut places = self.vacant_squares();
        places.retain(|&square| !self.is_shop(square));
        for item in old.heaps.into_values().flat_map(|heap| heap.items) {
            if item.is(&world.rules, ItemTraits::ARTIFACT)
                && let Some(&square) = self.state.rng.pick(&places)
            {
                self.chart_mut().heaps.entry(square).or_default().add(&world.rules, item);
            }
        }
        self.go_to_depth(self.depth(), None);
        "The floor thinks better of itself, and is another."
    }

    /// Lights all that is open to the party's square, as far as the light reaches.
    fn light_up(&mut self, at: Square) -> &'static str {
        let (mut reached, mut frontier) = (Vec::new(), vec![at]);
        while let Some(square) = frontier.pop() {
            let is_near = square.range_to(at) <= LIGHT_REACH && !self.is_rock(square);
            if is_near && !reached.contains(&square) {
                reached.push(square);
                let open = Direction::ALL
                    .into_iter()
                    .filter(|&way| self.edge(Border::of(square, way)) == Edge::Open);
                frontier.extend(open.map(|way| square.step(way)));
            }
        }
        self.chart_mut().lit.extend(reached);
        "The place is lit."
    }

    fn purge(&mut self) {
        let world = self.world.clone();
        self.disturb(self.state.place.at, |heap| {
            heap.items.retain(|&it| !it.curse.is_cursed() || is_precious(&world.rules, it))
        });
    }

    fn unbar(&mut self, at: Square) -> &'static str {
        at.surroundings(1).for_each(|square| _ = self.clear_trap(square));
        for border in Direction::ALL.map(|way| Border::of(at, way)) {
            if self.edge(border).is_door() && self.map().setting == crate::game::Setting::Dungeon {
                self.chart_mut().edges.insert(border, Edge::Arch);
            }
        }
        "Any doors and traps beside you fall to dust."
    }

    fn dig(&mut self, who: Member) -> &'static str {
        let place = self.state.place;
        if self.map().cell(place.ahead()).is_none() {
            return "This is the bedrock, and it does not yield.";
        }
        if matches!(self.edge(place.border()), Edge::Open | Edge::Arch) {
            return "There is no wall ahead to dig.";
        }
        if self.role(place.at).is_liquid() || self.role(place.ahead()).is_liquid() {
            return "No one can dig at the edge of a pool.";
        }
        self.chart_mut().edges.insert(place.border(), Edge::Open);
        self.sound(Noise::Bash);
        if self.is_in_shop() || self.is_shop(place.ahead()) {
            self.damage_shop(who);
        }
        "The wall ahead gives way."
    }

    fn raise_doors(&mut self, at: Square) -> &'static str {
        for border in Direction::ALL.map(|way| Border::of(at, way)) {
            if matches!(self.edge(border), Edge::Open | Edge::Arch) {
                self.chart_mut().edges.insert(border, Edge::Door);
            }
        }
        "Doors close in around you."
    }

    fn cut_stairs(&mut self, at: Square) -> &'static str {
        let world = self.world.clone();
        if self.role(at).is_exit()
            || self.role(at).is_liquid()
            || self.underfoot().iter().any(|&it| is_precious(&world.rules, it))
        {
            return "Something here will not make way for stairs.";
        }
        let slope = self.any_slope();
        self.chart_mut().heaps.remove(&at);
        self.build(at, Role::Stairs(slope));
        "Stairs open at your feet."
    }

    pub(in crate::game) fn quake(&mut self, radius: u8) {
        if self.depth() == 0 {
            return self.tell(Mood::Plain, crate::rules::Refusal::FixedGround.to_string());
        }
        for square in self.darken(radius) {
            if self.state.rng.percent(QUAKE_CHANCE) {
                self.wreck(square);
            }
        }
        self.raise_alarm(radius.into());
        self.sound(Noise::Explosion);
        self.tell(Mood::Plain, "The ground heaves, and rock comes down.");
    }

    fn destroy(&mut self) -> &'static str {
        let world = self.world.clone();
        for square in self.darken(DESTRUCTION_RADIUS) {
            self.clear_square(square);
            self.chart_mut()
                .bands
                .retain(|&at, it| at != square || it.traits(&world.rules).contains(Traits::UNIQUE));
            if self.state.rng.percent(RUIN_CHANCE) {
                self.wreck(square);
            }
        }
        self.sound(Noise::Explosion);
        "There is a searing blast of light."
    }

    /// Puts out the light round the party, and gives those squares but for its own.
    fn darken(&mut self, radius: u8) -> Vec<Square> {
        let at = self.state.place.at;
        let reach = at.surroundings((i16::from(radius) + SCALE - 1) / SCALE);
        let squares: Vec<_> = reach.filter(|&it| it != at && !self.is_rock(it)).collect();
        let lit = &mut self.chart_mut().lit;
        squares.iter().chain([&at]).for_each(|&square| lit.remove(square));
        squares
    }

    fn clear_square(&mut self, square: Square) {
        let world = self.world.clone();
        self.disturb(square, |heap| {
            heap.gold = 0;
            heap.items.retain(|&item| is_precious(&world.rules, item));
        });
    }

    /// Buries what is on a square, and throws down one of its walls or throws one up.
    fn wreck(&mut self, square: Square) {
        self.clear_square(square);
        if self.fixture(square).is_none() {
            self.build(square, Role::Rubble);
        }
        let way = Direction::North.turned(self.state.rng.below(4));
        let (border, world, beyond) =
            (Border::of(square, way), self.world.clone(), square.step(way));
        if self.map().cell(beyond).is_none() {
            return;
        }
        let mut chart = self.chart().clone();
        if chart.edges.remove(&border).is_none() {
            chart.edges.insert(border, Edge::Open);
        }
        if chart.is_as_open_as(self.chart(), &world)
            && !chart.is_walled_in(square)
            && !chart.is_walled_in(beyond)
        {
            *self.chart_mut() = chart;
        }
    }

    /// Removes a monster's family from the floor. A band that has no one left is gone.
    pub(in crate::game) fn banish(&mut self, kind: Id<Monster>) {
        let world = self.world.clone();
        let monsters = &world.rules.monsters;
        let stays = |&(_, id): &(u8, Id<Monster>)| {
            monsters[id].family != monsters[kind].family
                || monsters[id].traits.contains(Traits::UNIQUE)
        };
        self.chart_mut().bands.retain(|_, band| {
            band.troops.retain(stays);
            !band.troops.is_empty()
        });
    }
}
