//! Answers whatever the game asks, until the party is free to walk again.

use super::controls::Controls;
use super::deals::Deal;
use super::{Bot, Setback, Tactics, fighting, health, shopping};
use crate::game::{Ending, Game, Member, Phase};
use crate::hardware::keyboard::Key;
use crate::rules::Skill;
use crate::rules::combat::Battle;
use crate::screens::ScreenName;

/// More than any event, lock or fight should ask.
const PROMPT_LIMIT: u32 = 300;

/// What to answer at one of an event's prompts.
#[derive(Clone, Debug)]
pub(super) enum PlannedAnswer {
    Option(String),
    Words(String),
    Silence,
    Volunteer(Member),
}

impl Bot<'_> {
    /// Follows `answers` for as long as the event goes as foreseen, and after that bows out of it.
    pub(super) fn answer_prompts(
        &mut self,
        answers: &[PlannedAnswer],
        deal: Option<Deal>,
    ) -> Result<(), Setback> {
        let mut answers = answers.iter();
        for _ in 0..PROMPT_LIMIT {
            let game = self.controls.game();
            match game.phase() {
                Phase::Roaming if self.tactics == Tactics::Planned && health::is_ruined(game) => {
                    return Err(Setback::Ruin);
                }
                Phase::Roaming | Phase::Ended(Ending::Victory | Ending::OutOfTime) => return Ok(()),
                Phase::Ended(Ending::Defeat) => return Err(Setback::Defeat),
                Phase::Pause | Phase::Spoils(_) => self.controls.press(Key::Enter),
                Phase::Choice(_) | Phase::Question | Phase::Volunteer => {
                    self.answer(answers.next())
                }
                Phase::Lock(_) => self.use_skill(Skill::PickLock, "Pick Lock"),
                Phase::Trap => self.use_skill(Skill::DisarmTrap, "Disarm"),
                Phase::Brink | Phase::Landing(_) => self.controls.press(Key::Esc),
                Phase::Shop(..) => shopping::visit(&mut self.controls, deal),
                Phase::Encounter(encounter) => {
                    let is_fit = health::is_at_least(game, health::FIT);
                    self.controls.choose(fighting::reaction(game, encounter, is_fit, self.tactics));
                    if self.controls.screen() == ScreenName::Confirm {
                        self.controls.choose("Yes");
                    }
                }
                Phase::Battle(fight) => self.play_battle(&list_foes(&fight.battle))?,
            }
        }
        Err(Setback::Deadlock)
    }

    /// Does `chore` until it finds nothing to do, and answers whatever breaks in on it.
    pub(super) fn repeat_chore(
        &mut self,
        limit: u32,
        chore: impl Fn(&mut Controls) -> bool,
    ) -> Result<(), Setback> {
        for _ in 0..limit {
            if !chore(&mut self.controls) {
                break;
            }
            self.answer_prompts(&[], None)?;
        }
        Ok(())
    }

    fn answer(&mut self, answer: Option<&PlannedAnswer>) {
        let game = self.controls.game();
        match (game.phase(), answer) {
            (Phase::Choice(options), Some(PlannedAnswer::Option(wanted))) => {
                let row = options.iter().position(|option| option == wanted);
                self.controls.choose_numbered(row.unwrap_or(options.len() - 1));
            }
            (Phase::Question, Some(PlannedAnswer::Words(words))) => self.controls.type_line(words),
            (Phase::Volunteer, Some(&PlannedAnswer::Volunteer(who)))
                if game.member(who).can_act() =>
            {
                self.controls.choose_member(who);
            }
            _ => self.controls.press(Key::Esc),
        }
    }

    fn use_skill(&mut self, skill: Skill, option: &str) {
        let game = self.controls.game();
        let expert = game.party().expert(game.rules(), skill);
        self.controls.activate(expert.unwrap_or_default());
        self.controls.choose(option);
    }

    fn play_battle(&mut self, foes: &str) -> Result<(), Setback> {
        let (phase, fallen_before) =
            (self.controls.game().phase_count(), fallen(self.controls.game()));
        self.observer.see_battle(self.controls.game());
        let arena = self.controls.game().arena();
        fighting::fight(&mut self.controls, self.tactics, self.reloads_since_save);
        let game = self.controls.game();
        let survived = !matches!(game.phase(), Phase::Ended(_));
        let deaths = fallen(game).saturating_sub(fallen_before);
        self.report.battles += 1;
        let here = self.report.here(game);
        here.battles += 1;
        here.deaths += if survived { deaths } else { 0 };
        let (health, is_stuck) = (health_percent(game), game.phase_count() == phase);
        let place = arena.map(|it| format!(" in arena {}", game.world().arenas.names.key(it)));
        let place = place.unwrap_or_default();
        self.remark(&format!("fought {foes}{place}: {health}% health, {deaths} killed"));
        if is_stuck { Err(Setback::Deadlock) } else { Ok(()) }
    }
}

fn fallen(game: &Game) -> usize {
    game.party().members.iter().filter(|member| !member.is_living()).count()
}

fn health_percent(game: &Game) -> i32 {
    let party = game.party().members.iter();
    let most: i32 = party.clone().map(|member| member.health.most).sum();
    100 * party.map(|member| member.shown_health()).sum::<i32>() / most.max(1)
}

/// As in "3 Goblin, 1 Ogre".
fn list_foes(battle: &Battle) -> String {
    let foes: Vec<_> = battle.roster.fighters.iter().filter(|it| it.is_principal_foe()).collect();
    let groups = foes.chunk_by(|one, other| one.creature.kind == other.creature.kind);
    let counts = groups.map(|group| format!("{} {}", group.len(), group[0].creature.name));
    counts.collect::<Vec<_>>().join(", ")
}
