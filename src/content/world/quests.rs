//! Reads the journal's quests from `quests/`.

use strum::{Display, VariantArray};

use super::grid;
use super::scope::Scope;
use crate::content::GameFiles;
use crate::content::records::{Record, sections};
use crate::content::values::reference;
use crate::game::{Location, Map, Quest, QuestStep, Telling};
use crate::rules::Catalog;
use crate::text::{Line, Parsed};

const NAME_LENGTH: usize = 30;
const STEP_LENGTH: usize = 70;
const PROSE_LENGTH: usize = 200;

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Field {
    Title,
    Main,
    From,
    Asked,
    Opens,
    After,
    Ends,
    Fails,
    Clues,
}

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum StepField {
    Until,
    At,
    Nudge,
    Answer,
}

struct Reader<'a> {
    scope: &'a Scope<'a>,
    maps: &'a Catalog<Map>,
}

/// The main quests come first, each after those that lead to it.
pub(super) fn load(
    game_files: GameFiles,
    scope: &Scope,
    maps: &Catalog<Map>,
) -> Parsed<Vec<Quest>> {
    let (reader, mut quests) = (Reader { scope, maps }, Vec::<Quest>::new());
    game_files.read_sections("quests", &["quest"], |section, is_binding| {
        let quest = reader.quest(section, is_binding)?;
        if quests.iter().any(|other| other.key == quest.key) {
            return Err(section[0].error("another quest has this key"));
        }
        quests.push(quest);
        Ok(())
    })?;
    let (mut ordered, mut waiting) = (Vec::new(), quests);
    while let Some(next) = waiting.iter().position(|quest| is_ready(quest, &waiting)) {
        let mut quest = waiting.remove(next);
        inherit_openings(&mut quest, &ordered)?;
        ordered.push(quest);
    }
    if let Some(source) = waiting.iter().find_map(|quest| quest.source.as_ref()) {
        return Err(source.error("the quests that this comes `after` go round in a circle"));
    }
    ordered.sort_by_key(|quest| !quest.is_main);
    Ok(ordered)
}

fn is_ready(quest: &Quest, waiting: &[Quest]) -> bool {
    waiting.iter().all(|other| !quest.after.contains(&other.key))
}

fn inherit_openings(quest: &mut Quest, earlier: &[Quest]) -> Parsed<()> {
    for key in &quest.after {
        let ends = earlier.iter().find(|it| it.key == *key).map_or(&[][..], |it| &it.ends);
        if let (Some(source), []) = (&quest.source, ends) {
            return Err(source.error(format!("there is no quest `{key}` that `ends`")));
        }
        quest.openings.extend(ends.iter().map(|end| end.when.clone()));
    }
    Ok(())
}

impl Reader<'_> {
    fn quest(&self, section: &[Line], is_binding: bool) -> Parsed<Quest> {
        let mut parts = sections(section, &["step"]);
        let head = Record::<Field>::of_section("quest", parts.next().unwrap_or(section))?;
        let steps: Vec<_> = parts.map(|part| self.step(part)).collect::<Parsed<_>>()?;
        let Some((_, earlier)) = steps.split_last() else {
            return Err(head.heading.error("this quest has no `step`"));
        };
        if let Some(step) = earlier.iter().find(|step| step.until.is_empty()) {
            let cause = format!("the step `{}` has no `until`, and is not the last", step.text);
            return Err(head.heading.error(cause));
        }
        let clues = head.all(Field::Clues, |line| line.one_or_more(|it| self.scope.clue(it)))?;
        Ok(Quest {
            key: head.heading.whole(|line| line.name("a key"))?,
            source: is_binding.then(|| head.heading.position()),
            title: head.required(Field::Title, |line| line.text(NAME_LENGTH))?,
            is_main: head.switch(Field::Main)?,
            asker: head.optional(Field::From, |line| line.text(NAME_LENGTH))?,
            asked: head.optional(Field::Asked, |line| self.location(line))?,
            openings: head.all(Field::Opens, |line| self.scope.condition(None, line))?,
            after: head.all(Field::After, |line| line.name("the key of a quest"))?,
            ends: head.all(Field::Ends, |line| self.telling(line))?,
            failures: head.all(Field::Fails, |line| self.telling(line))?,
            clues: clues.concat(),
            steps,
        })
    }

    fn step(&self, section: &[Line]) -> Parsed<QuestStep> {
        let step = Record::<StepField>::of_section("step", section)?;
        Ok(QuestStep {
            text: step.heading.whole(|line| line.text(STEP_LENGTH))?,
            until: step.all(StepField::Until, |line| self.scope.condition(None, line))?,
            location: step.optional(StepField::At, |line| self.location(line))?,
            nudge: step.optional(StepField::Nudge, |line| line.text(PROSE_LENGTH))?,
            answer: step.optional(StepField::Answer, |line| line.text(PROSE_LENGTH))?,
        })
    }

    /// Reads `CONDITION say TEXT`.
    fn telling(&self, line: &mut Line) -> Parsed<Telling> {
        let when = self.scope.condition(None, line)?;
        line.expect("say")?;
        Ok(Telling { when, text: line.text(PROSE_LENGTH)? })
    }

    /// Reads `MAP [X,Y]`.
    fn location(&self, line: &mut Line) -> Parsed<Location> {
        let map = reference(&self.maps.names, "a map", line)?;
        let square = |word| grid::square(word, self.maps[map].size());
        let at = (!line.is_done()).then(|| line.convert("a square on that map", square));
        Ok(Location { map, at: at.transpose()? })
    }
}
