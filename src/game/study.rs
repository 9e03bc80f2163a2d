//! The books that a member has at hand, and learning from them.

use super::{Game, Member, Mood, Noise, Reply};
use crate::rules::Id;
use crate::rules::magic::{BookSpell, Discipline, Source, casting, study};

impl Game {
    /// The spells of the books that a member has at hand, learnt or not, and the powers of its birth
    /// and its shape.
    pub fn powers_at_hand(&self, who: Member) -> Vec<Source> {
        let (rules, member) = (self.rules(), self.member(who));
        let is_at_hand =
            |book| member.pack.items().iter().chain(self.underfoot()).any(|item| item.kind == book);
        let prays = member.discipline(rules).filter(|_| member.is_living()).map(Discipline::prays);
        let is_own_kind = |spell: &BookSpell| {
            spell.terms.iter().any(|(it, terms)| terms.is_some() && Some(it.prays()) == prays)
        };
        let spells = rules
            .book_spells
            .iter()
            .filter(|(_, spell)| is_own_kind(spell) && is_at_hand(spell.book));
        let innates = casting::innates(member, rules).into_iter().map(|(id, _)| Source::Innate(id));
        let talents = (0..member.talents(rules).len()).map(Source::Talent);
        spells.map(|(id, _)| Source::Book(id)).chain(innates).chain(talents).collect()
    }

    /// Learns a spell from a book that is at hand.
    pub fn study_spell(&mut self, who: Member, wish: Id<BookSpell>) -> Reply {
        self.check_roaming()?;
        self.member(who).check_able()?;
        casting::check_reading(
            self.member(who),
            self.rules(),
            Source::Book(wish),
            &self.surroundings(),
        )?;
        let (student, rules, rng) = self.subject(who);
        let spell = study::learn(student, rules, rng, wish)?;
        let verb = if student.discipline(rules).is_some_and(Discipline::prays) {
            "is granted"
        } else {
            "learns"
        };
        let news = format!("{} {verb} {}.", student.name, rules.book_spells[spell].power.name);
        self.sound(Noise::Page);
        self.tell(Mood::Good, news);
        Ok(())
    }
}
