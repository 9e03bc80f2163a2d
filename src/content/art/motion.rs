//! How a drawing moves: poses that change its limbs, and cycles that go through its poses.

use std::collections::BTreeMap;

use strum::{Display, VariantArray};

use super::geometry::{Transform, Vector};
use super::shape::{TONE_CHANGES, pair, point};
use crate::rules::ArtId;
use crate::text::{Keyword, Line, Parsed};

/// The limb that every drawing has.
pub(super) const WHOLE: &str = "all";
/// In a cycle, the drawing as it is drawn.
const REST: &str = "rest";
const POSE_LIMIT: usize = 32;
const CHANGE_LIMIT: usize = 64;
const STEP_LIMIT: usize = 200;

/// One of a drawing's poses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PoseId(u8);

/// All that can vary in how one drawing is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Posture {
    /// A pose that it keeps whatever it does, such as a race.
    pub guise: Option<PoseId>,
    /// One that it keeps while it idles, such as sitting.
    pub attitude: Option<PoseId>,
    pub pose: Option<PoseId>,
    pub held: Held,
}

/// What is drawn at a figure's grip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Held {
    #[default]
    Own,
    Nothing,
    Arms(ArtId),
}

/// When a drawing goes through a list of poses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
pub(crate) enum Cycle {
    Idle,
    Talk,
    Threaten,
    /// Not in time, but from square to square.
    Vary,
}

/// What a pose does to one limb.
#[derive(Clone, Debug)]
pub(super) struct Change {
    pub limb: String,
    pub placement: Placement,
    pub is_shown: Option<bool>,
    pub shade: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    transform: Transform,
    pivot: Option<Vector>,
}

#[derive(Clone, Copy, Display, VariantArray)]
enum PlacementWord {
    Move,
    Scale,
    Turn,
    About,
}

#[derive(Clone, Debug)]
struct Pose {
    name: String,
    changes: Vec<Change>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Motion {
    poses: Vec<Pose>,
    /// Each step with its length.
    cycles: BTreeMap<Cycle, Vec<(Option<PoseId>, u16)>>,
}

impl Placement {
    /// Takes as many words as belong to it.
    pub fn read(line: &mut Line) -> Parsed<Self> {
        let mut placement = Self { transform: Transform::NONE, pivot: None };
        placement.read_more(line)?;
        Ok(placement)
    }

    fn read_more(&mut self, line: &mut Line) -> Parsed<()> {
        while let Some(word) = line.take(PlacementWord::from_word) {
            match word {
                PlacementWord::Move => self.transform.shift = point(line)?,
                PlacementWord::About => self.pivot = Some(point(line)?),
                PlacementWord::Turn => {
                    self.transform.turn = Vector::at_angle(line.number(-360.0..=360.0)?)
                }
                PlacementWord::Scale => {
                    self.transform.scale = match line.take(pair) {
                        Some(scale) => scale,
                        None => Transform::NONE.scale * line.number(0.0..=100.0)?,
                    };
                }
            }
        }
        Ok(())
    }

    /// The same, where nothing else may follow.
    pub fn read_rest(line: &mut Line) -> Parsed<Self> {
        let placement = Self::read(line)?;
        if !line.is_done() {
            line.keyword::<PlacementWord>()?;
        }
        Ok(placement)
    }

    /// About `pivot`, unless it names its own.
    pub fn about(self, pivot: Vector) -> Transform {
        Transform { pivot: self.pivot.unwrap_or(pivot), ..self.transform }
    }
}

impl Change {
    fn read(line: &mut Line, limbs: &[String]) -> Parsed<Self> {
        let find =
            |word: &str| Some(word.to_lowercase()).filter(|it| it == WHOLE || limbs.contains(it));
        let limb = line.convert("a limb that is drawn above", find)?;
        let mut change =
            Self { limb, placement: Placement::read(line)?, is_shown: None, shade: 0.0 };
        loop {
            if line.eat("hide") {
                change.is_shown = Some(false);
            } else if line.eat("show") {
                change.is_shown = Some(true);
            } else if line.eat("shade") {
                change.shade = line.number(TONE_CHANGES)?;
            } else {
                return Ok(change);
            }
            change.placement.read_more(line)?;
        }
    }
}

impl Motion {
    pub fn find(&self, name: &str) -> Option<PoseId> {
        self.poses().find(|&(_, it)| it.eq_ignore_ascii_case(name)).map(|(id, _)| id)
    }

    pub fn poses(&self) -> impl Iterator<Item = (PoseId, &str)> {
        (0..).map(PoseId).zip(self.poses.iter().map(|it| it.name.as_str()))
    }

    pub fn has(&self, cycle: Cycle) -> bool {
        self.cycles.contains_key(&cycle)
    }

    /// How long a cycle takes to come round.
    pub fn length(&self, cycle: Cycle) -> u32 {
        self.steps(cycle).map(|(_, length)| u32::from(length)).sum()
    }

    /// The pose so far into a cycle, which goes round for ever.
    pub fn pose_at(&self, cycle: Cycle, time: u32) -> Option<PoseId> {
        let (time, mut end) = (time.checked_rem(self.length(cycle))?, 0);
        let mut steps = self.steps(cycle);
        steps
            .find(|&(_, length)| {
                end += u32::from(length);
                time < end
            })?
            .0
    }

    /// Whether some limb moves when it is left alone. To bob as a whole does not count.
    pub fn is_lively(&self) -> bool {
        let poses = self.steps(Cycle::Idle).map(|(pose, _)| pose);
        poses.flat_map(|pose| self.changes(pose)).any(|change| change.limb != WHOLE)
    }

    fn steps(&self, cycle: Cycle) -> impl Iterator<Item = (Option<PoseId>, u16)> {
        self.cycles.get(&cycle).into_iter().flatten().copied()
    }

    pub(super) fn changes(&self, pose: Option<PoseId>) -> &[Change] {
        pose.and_then(|PoseId(index)| self.poses.get(usize::from(index)))
            .map_or(&[], |it| &it.changes)
    }

    /// Takes on those of another's poses that it lacks.
    pub(super) fn inherit(&mut self, other: &Self) {
        let lacking: Vec<_> =
            other.poses.iter().filter(|it| self.find(&it.name).is_none()).collect();
        self.poses.extend(lacking.into_iter().cloned());
    }

    /// Reads `NAME [like POSE] LIMB CHANGES ...`. Lines of one name add up.
    pub(super) fn read_pose(&mut self, line: &mut Line, limbs: &[String]) -> Parsed<()> {
        let name = line.name("the pose's name")?;
        let model = if line.eat("like") { self.read_known(line)? } else { None };
        let mut changes = self.changes(model).to_vec();
        changes.append(&mut line.each(|line| Change::read(line, limbs))?);
        let index = self.poses.iter().position(|it| it.name == name).unwrap_or(self.poses.len());
        if name == REST {
            return Err(line.error("`rest` is the drawing as it is, so no pose can have that name"));
        } else if index == POSE_LIMIT {
            return Err(line.error(format!("more than {POSE_LIMIT} poses")));
        } else if index == self.poses.len() {
            self.poses.push(Pose { name, changes: Vec::new() });
        }
        self.poses[index].changes.append(&mut changes);
        if self.poses[index].changes.len() > CHANGE_LIMIT {
            return Err(line.error(format!("more than {CHANGE_LIMIT} changes in one pose")));
        }
        Ok(())
    }

    /// Reads `CYCLE POSE LENGTH ...`. Lines of one cycle add up.
    pub(super) fn read_cycle(&mut self, line: &mut Line) -> Parsed<()> {
        let cycle = line.keyword()?;
        let mut more =
            line.one_or_more(|line| Ok((self.read_known(line)?, line.number(1..=600)?)))?;
        let steps = self.cycles.entry(cycle).or_default();
        steps.append(&mut more);
        if steps.len() > STEP_LIMIT {
            return Err(line.error(format!("more than {STEP_LIMIT} steps in one cycle")));
        }
        Ok(())
    }

    fn read_known(&self, line: &mut Line) -> Parsed<Option<PoseId>> {
        if line.eat(REST) {
            return Ok(None);
        }
        line.convert("`rest`, or a pose that is defined above", |name| self.find(name)).map(Some)
    }
}
