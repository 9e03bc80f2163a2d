//! Experience, levels, attributes and spells learnt.

use super::Party;
use super::member::Member;
use crate::game::context::Context;
use crate::game::log::{Mood, Noise};
use crate::game::refusal::Reply;
use crate::rules::magic::{BookSpell, Discipline, Outcome, Source, Surroundings, casting, study};
use crate::rules::{Advancement, Attribute, Creature, Id, advancement, experience};
use crate::text::listed;

/// Gives every living member experience, and says who can now train.
pub(crate) fn award(cx: &mut Context, party: &mut Party, experience: u32) {
    let rules = cx.rules();
    let is_due = |member: &Creature| advancement::experience_lacking(member, rules) == Some(0);
    let mut ready = Vec::new();
    for member in &mut party.members {
        let was_due = is_due(member);
        member.earn(experience);
        if is_due(member) && !was_due {
            ready.push(member.name.clone());
        }
    }
    cx.tell(Mood::Good, format!("Each of you gains {experience} XP."));
    if rules.settings.advancement == Advancement::Training && !ready.is_empty() {
        cx.tell(Mood::Good, format!("Ready to train: {}.", ready.join(", ")));
    }
    update(cx, party);
}

/// Brings levels, spells and mana into line with what has changed.
pub(crate) fn update(cx: &mut Context, party: &mut Party) {
    let mut news = party.members.each_mut().map(|it| experience::reconcile(it, cx.rules(), cx.rng));
    // They earn together, so they mostly rise together, and one line will do for that.
    let first_rise = news.iter().flatten().find(|it| matches!(it, Outcome::Rose(_)));
    if let Some(&rise @ Outcome::Rose(level)) = first_rise {
        let risers = Member::all().filter(|who| news[who.index()].contains(&rise));
        let names: Vec<_> = risers.map(|who| party[who].name.clone()).collect();
        if names.len() > 1 {
            cx.tell(Mood::Good, format!("{} reach level {level}.", listed(names, "and")));
            cx.sound(Noise::LevelUp);
            news.iter_mut().for_each(|outcomes| outcomes.retain(|&it| it != rise));
        }
    }
    party.members.iter().zip(news).for_each(|(member, outcomes)| cx.report(member, &outcomes));
}

/// As [`update`], after a change of attributes that may have made room for spells.
pub(crate) fn update_studies(cx: &mut Context, party: &mut Party, who: Member, could_study: bool) {
    update(cx, party);
    cx.change(&mut party[who], |member, rules, _| study::news(member, rules, could_study));
}

pub(crate) fn spend_stat_point(
    cx: &mut Context,
    party: &mut Party,
    who: Member,
    attribute: Attribute,
) -> Reply {
    let could_study = study::is_due(&party[who], cx.rules());
    advancement::spend_stat_point(&mut party[who], cx.rules(), attribute)?;
    update_studies(cx, party, who, could_study);
    Ok(())
}

/// Learns a spell from a book that is at hand.
pub(crate) fn study_spell(
    cx: &mut Context,
    student: &mut Creature,
    wish: Id<BookSpell>,
    surroundings: &Surroundings,
) -> Reply {
    let rules = cx.rules();
    student.check_able()?;
    casting::check_reading(student, rules, Source::Book(wish), surroundings)?;
    let spell = &rules.book_spells[study::learn(student, rules, cx.rng, wish)?];
    let prays = student.discipline(rules).is_some_and(Discipline::prays);
    let verb = if prays { "is granted" } else { "learns" };
    cx.sound(Noise::Page);
    cx.tell(Mood::Good, format!("{} {verb} {}.", student.name, spell.power.name));
    Ok(())
}
