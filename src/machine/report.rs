//! The machine's state, for tools and for screen readers.

use serde::Serialize;

use super::Machine;
use crate::game::{Ending, Game, Member, Phase, Progress};
use crate::rules::combat::Ally;
use crate::save;
use crate::text::Keyword;

#[derive(Serialize)]
struct Report<'a> {
    screen: String,
    #[serde(flatten)]
    game: Option<GameReport<'a>>,
}

#[derive(Serialize)]
struct GameReport<'a> {
    game: &'static str,
    map: &'a str,
    x: i16,
    y: i16,
    facing: String,
    day: u32,
    time: String,
    #[serde(flatten)]
    delve: Option<DelveReport>,
    gold: u32,
    outcome: &'static str,
    party: Vec<MemberReport<'a>>,
    allies: Vec<AllyReport<'a>>,
    journal: JournalReport<'a>,
    hash: String,
}

/// The titles of quests.
#[derive(Default, Serialize)]
struct JournalReport<'a> {
    open: Vec<&'a str>,
    done: Vec<&'a str>,
    lost: Vec<&'a str>,
}

#[derive(Serialize)]
struct AllyReport<'a> {
    name: &'a str,
    hp: i32,
}

#[derive(Serialize)]
struct DelveReport {
    depth: u8,
    turn: u32,
    seed: u64,
}

#[derive(Serialize)]
struct MemberReport<'a> {
    name: &'a str,
    level: u8,
    hp: i32,
    max_hp: i32,
    mp: i32,
    xp: u32,
    status: String,
}

impl Machine {
    /// A digest of the rules' state alone, or `None` if no game has begun. Two machines with the
    /// same hash will play the same from there.
    pub fn hash(&self) -> Option<u32> {
        let game = &self.session().game;
        self.session().playing.then(|| save::digest(game.state(), game.world()))
    }

    /// One line of JSON, as the script directive `state` prints it.
    pub fn state_json(&self) -> String {
        let game = self.hash().map(|hash| game_report(&self.session().game, self.outcome(), hash));
        serde_json::to_string(&Report { screen: self.screen().to_string(), game })
            .unwrap_or_default()
    }

    pub(crate) fn outcome(&self) -> &'static str {
        match self.session().game.phase() {
            Phase::Ended(Ending::Victory) => "won",
            Phase::Ended(Ending::Defeat | Ending::OutOfTime) => "lost",
            _ => "playing",
        }
    }

    #[cfg(test)]
    pub(crate) fn stray_text(&self) -> Option<String> {
        self.screens.compose().stray_text().map(str::to_owned)
    }

    /// The screen's text in the order that it was written, so that panels are not interleaved.
    pub(crate) fn phrases(&self) -> Vec<String> {
        self.screens.compose().phrases()
    }

    pub(crate) fn screens_open(&self) -> usize {
        self.screens.depth()
    }

    /// What a screen reader should know besides the messages: the view, each phrase, and what is highlighted.
    pub(crate) fn narration(&self) -> Vec<String> {
        let canvas = self.screens.compose_narrated();
        let highlights = canvas.highlights.iter().map(|text| format!("Selected: {}", text.trim()));
        (canvas.description.iter().cloned())
            .chain(canvas.phrases_outside(&canvas.unspoken))
            .chain(highlights)
            .filter(|line| !line.is_empty())
            .collect()
    }
}

fn game_report<'a>(game: &'a Game, outcome: &'static str, hash: u32) -> GameReport<'a> {
    let state = game.state();
    let member = |who| {
        let member = game.member(who);
        MemberReport {
            name: &member.name,
            level: member.level,
            hp: member.shown_health(),
            max_hp: member.health.most,
            mp: member.magic.now,
            xp: member.experience,
            status: member.status().spelling(),
        }
    };
    let allies = game.battle().map_or(state.party.followers(), |it| it.roster.allies().collect());
    let ally =
        |it: Ally| AllyReport { name: &game.rules().monsters[it.kind].name, hp: it.health.now };
    GameReport {
        game: state.ruleset.into(),
        map: &game.map().name,
        x: state.place.at.x,
        y: state.place.at.y,
        facing: state.place.facing.spelling(),
        day: state.clock.now.day(),
        time: state.clock.now.to_string(),
        delve: game.world().has_floors().then(|| DelveReport {
            depth: game.map().depth,
            turn: state.delve.turn,
            seed: state.delve.seed,
        }),
        gold: state.party.purse.gold,
        outcome,
        party: Member::all().map(member).collect(),
        allies: allies.into_iter().map(ally).collect(),
        journal: journal_report(game),
        hash: format!("{hash:08x}"),
    }
}

fn journal_report(game: &Game) -> JournalReport<'_> {
    let mut report = JournalReport::default();
    for entry in game.quests() {
        let titles = match entry.progress {
            Progress::Open(_) => &mut report.open,
            Progress::Done(_) => &mut report.done,
            Progress::Lost(_) => &mut report.lost,
        };
        titles.push(&entry.quest.title);
    }
    report
}
