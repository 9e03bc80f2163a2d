//! The battlefield in words, from where the active member stands.

use std::fmt::{self, Display};

use crate::content::Colour;
use crate::rules::combat::plot::{Goal, Hazard, Squares, Task, Threat};
use crate::rules::combat::{
    Battle, FIELD_SIZE, Field, Fighter, FighterId, Ground, Side, Walker, Warning, sight,
};
use crate::rules::{Direction, Rules, Square, Status};
use crate::screens::views::{directions, offset};
use crate::screens::widgets::Reader;
use crate::text::{Keyword, counted, listed};

const HAZARD_STEPS: i16 = 3;
const TURNS_TOLD: usize = 3;

struct Peril<'a> {
    name: &'a str,
    squares: &'a Squares,
    /// It is a warning, and not a hazard.
    is_impending: bool,
}

impl Display for Peril<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_impending {
            return write!(f, "{} harms whoever stays in it", self.name);
        }
        let corner = |pick: fn(i16, i16) -> i16| {
            self.squares
                .iter()
                .copied()
                .reduce(|a, b| Square::new(pick(a.x, b.x), pick(a.y, b.y)))
                .unwrap_or_default()
        };
        let squares = counted(self.squares.len() as i64, "square");
        write!(
            f,
            "{} is about to strike {squares}, from {} to {}",
            self.name,
            corner(i16::min),
            corner(i16::max)
        )
    }
}

#[derive(Clone, Copy)]
pub(in crate::screens) struct Bearings<'a> {
    pub battle: &'a Battle,
    pub rules: &'a Rules,
}

impl<'a> Bearings<'a> {
    /// What is said after each step.
    pub fn close(self) -> Vec<String> {
        let (me, round) = (self.battle.actor(), self.battle.round());
        let turn = format!(
            "Round {round}: {} at {}, with {} movement.",
            me.creature.name, me.at, me.points
        );
        let sides =
            Direction::ALL.map(|way| format!("{way}: {}.", self.content_of(me.at.step(way))));
        let nearest = self.known(Side::Monsters).into_iter().find(|(_, it)| !it.is_thing());
        let nearest = nearest.map(|(_, foe)| format!("Nearest foe: {}.", self.fighter(foe)));
        let goals = self.battle.stage.iter().flat_map(|stage| stage.goals(self.battle));
        let lines = [turn, sides.join(" ")].into_iter().chain(self.dangers());
        lines.chain(goals.map(|goal| self.goal(goal))).chain(nearest).collect()
    }

    /// What is said as a turn begins.
    pub fn all(self) -> Vec<String> {
        let roll_call = |(label, side)| {
            let all = Vec::from_iter(self.known(side).into_iter().map(|(_, it)| self.fighter(it)));
            (!all.is_empty()).then(|| format!("{label}: {}.", all.join("; ")))
        };
        let sides =
            [("Foes", Side::Monsters), ("Friends", Side::Party)].into_iter().filter_map(roll_call);
        let waiting = self.battle.turns.queue.iter().skip(1).filter(|&&id| {
            self.battle[id].is_able() && sight::is_known(self.battle, self.rules, id)
        });
        let next = listed(
            waiting.take(TURNS_TOLD).map(|&id| self.battle[id].creature.name.clone()),
            "and",
        );
        let next = (!next.is_empty()).then(|| format!("Next: {next}."));
        self.close().into_iter().chain(sides).chain(next).collect()
    }

    pub fn page(self) -> Reader {
        let me = self.battle.actor().at;
        let edges = Square::board(FIELD_SIZE)
            .filter(|&it| Field::is_edge(it) && self.battle.roster.occupant(it).is_none());
        let exit = match self.way_to(edges) {
            _ if Field::is_edge(me) => "You are at the edge, and can try to flee.".into(),
            Some(way) => format!("To flee, go {way}, and on."),
            None => "There is no way to the edge.".into(),
        };
        let lines = self.all().into_iter().chain([exit]);
        Reader::new("Bearings", lines.flat_map(|it| Reader::wrap("", &it, Colour::White)).collect())
    }

    /// Where the cursor is, for one who is aiming.
    pub fn aimed_at(self, square: Square) -> String {
        format!(
            "Aiming at {}, {}.",
            self.content_of(square),
            offset(self.battle.actor().at, square)
        )
    }

    /// The others of a side that the member knows of, nearest first.
    fn known(self, side: Side) -> Vec<(FighterId, &'a Fighter)> {
        let Self { battle, rules } = self;
        let others =
            battle.roster.present().filter(|&(id, it)| it.side == side && id != battle.active());
        let mut known: Vec<_> =
            others.filter(|&(id, _)| sight::is_known(battle, rules, id)).collect();
        known.sort_by_key(|(_, it)| it.body().steps_to(battle.actor().at));
        known
    }

    pub fn fighter(self, fighter: &Fighter) -> String {
        let (me, creature) = (self.battle.actor().at, &fighter.creature);
        let state = match creature.status() {
            Status::Ok => format!("{} of {} HP", creature.health.now, creature.health.most),
            status => status.spelling(),
        };
        format!("{}, {}, {state}", creature.name, offset(me, fighter.body().nearest(me)))
    }

    fn content_of(self, square: Square) -> String {
        let Self { battle, rules } = self;
        let occupant =
            battle.roster.occupant(square).filter(|&id| sight::is_known(battle, rules, id));
        match (occupant.map(|id| &battle[id]), battle.field.ground(square)) {
            (Some(it), _) if it.side == Side::Monsters => format!("foe, {}", it.creature.name),
            (Some(it), _) => it.creature.name.clone(),
            (_, None) => "the edge".into(),
            (_, Some(Ground::SecretDoor)) => Ground::Wall.spelling(),
            (_, Some(ground)) if let Some(name) = self.peril_on(square) => {
                format!("{}, {name}", ground.spelling())
            }
            (_, Some(ground)) => ground.spelling(),
        }
    }

    /// What is about to fall, and then what harms whoever stays.
    fn perils(self) -> impl Iterator<Item = Peril<'a>> {
        self.battle.stage.iter().flat_map(move |stage| {
            let warning = |(it, threat): (&'a Warning, &'a Threat)| Peril {
                name: &threat.power.name,
                squares: &it.squares,
                is_impending: true,
            };
            let hazard = |it: &'a Hazard| Peril {
                name: &it.power.name,
                squares: &it.squares,
                is_impending: false,
            };
            stage.impending(self.battle).map(warning).chain(stage.hazards(self.battle).map(hazard))
        })
    }

    pub fn peril_on(self, square: Square) -> Option<&'a str> {
        self.perils().find(|peril| peril.squares.contains(&square)).map(|peril| peril.name)
    }

    /// A hazard is worth a word only when it is near.
    fn dangers(self) -> Vec<String> {
        let me = self.battle.actor().at;
        let danger = |peril: Peril| {
            let nearest = *peril.squares.iter().min_by_key(|it| it.steps_to(me))?;
            if nearest == me {
                Some(format!("Danger here! {peril}. {}", self.escape()))
            } else {
                let is_worth_telling = peril.is_impending || nearest.steps_to(me) <= HAZARD_STEPS;
                is_worth_telling
                    .then(|| format!("{peril}. The nearest is {}.", offset(me, nearest)))
            }
        };
        self.perils().filter_map(danger).collect()
    }

    fn escape(self) -> String {
        let is_safe = |square: &Square| {
            self.battle.roster.occupant(*square).is_none() && self.peril_on(*square).is_none()
        };
        let reach =
            Walker::active(self.battle, self.rules).reach().into_iter().map(|(square, _)| square);
        self.way_to(reach.filter(is_safe))
            .map_or("No safe square is in reach.".into(), |way| format!("To be safe, go {way}."))
    }

    fn way_to(self, squares: impl Iterator<Item = Square>) -> Option<String> {
        let routes = squares.map(Walker::active(self.battle, self.rules).routes());
        routes
            .filter(|steps| !steps.is_empty())
            .min_by_key(Vec::len)
            .map(|steps| directions(&steps))
    }

    fn goal(self, goal: &Goal) -> String {
        let (roster, me) = (&self.battle.roster, self.battle.actor().at);
        let go = |way: Option<String>| way.map(|way| format!(" Go {way}.")).unwrap_or_default();
        let guidance = match goal.task {
            Task::Strike(kind) | Task::Guard(kind) | Task::Spare(kind) => {
                let nearest =
                    roster.of_kind(kind).map(|(_, it)| it).min_by_key(|it| it.body().steps_to(me));
                let way = self
                    .way_to(nearest.iter().map(|it| it.at))
                    .filter(|_| matches!(goal.task, Task::Strike(_)));
                nearest.map(|it| format!(" {}.{}", self.fighter(it), go(way))).unwrap_or_default()
            }
            Task::Hold(_, ref squares) | Task::Shun(ref squares) if squares.contains(&me) => {
                " You are on such a square.".into()
            }
            Task::Hold(_, ref squares) => {
                let holders = roster.members().filter(|(_, it)| squares.contains(&it.at));
                let held: String =
                    holders.map(|(_, it)| format!(" {} is there.", it.creature.name)).collect();
                held + &go(self
                    .way_to(squares.iter().copied().filter(|&it| roster.occupant(it).is_none())))
            }
            Task::Shun(_) | Task::Heed => String::new(),
        };
        format!("Goal: {}.{guidance}", goal.text.trim_end_matches(['.', '!']))
    }
}
