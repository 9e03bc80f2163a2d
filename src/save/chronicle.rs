//! The text record that a finished descent leaves. The game never reads one back.

use std::fmt;

use super::Store;
use crate::game::{Ending, Epitaph, Game};
use crate::rules::{Creature, Item, Rules, Secrets, intrinsic};
use crate::text::Parsed;

/// Writes it to a new file, and gives the file's name.
pub(crate) fn write_chronicle(store: &mut Store, game: &Game, epitaph: &Epitaph) -> Parsed<String> {
    let _claim = store.folder().claim()?;
    let mut number = 0;
    let name = loop {
        number += 1;
        let name = format!("tomb{number:04}.txt");
        if store.read(&name)?.is_none() {
            break name;
        }
    };
    store.folder().write(&name, Chronicle { game, epitaph }.to_string().as_bytes())?;
    Ok(name)
}

struct Chronicle<'a> {
    game: &'a Game,
    epitaph: &'a Epitaph,
}

impl fmt::Display for Chronicle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Epitaph { leader, place, score, .. }, state) = (self.epitaph, self.game.state());
        let fate =
            if self.epitaph.ending == Ending::Victory { "offered the Amulet" } else { "fell" };
        writeln!(
            f,
            "The Depths: the party of {leader} {fate} on day {}.\n",
            state.clock.now.day()
        )?;
        let gold = state.party.purse.gold.saturating_add(state.party.purse.bank);
        let figures =
            [("Score", score.to_string()), ("Place", place.clone()), ("Gold", gold.to_string())];
        for (label, figure) in figures.into_iter().chain(self.epitaph.figures()) {
            writeln!(f, "{label:<16}{figure}")?;
        }
        for (eulogy, member) in self.epitaph.party.iter().zip(&state.party.members) {
            writeln!(f, "\n{}, {}", eulogy.who, eulogy.what)?;
            eulogy.fate.iter().try_for_each(|fate| writeln!(f, "  {fate}"))?;
            describe(f, self.game.rules(), member)?;
        }
        Ok(())
    }
}

fn describe(f: &mut fmt::Formatter<'_>, rules: &Rules, member: &Creature) -> fmt::Result {
    let (health, experience) = (member.shown_health(), member.experience);
    writeln!(
        f,
        "  {}, with {health} of {} hit points and {experience} experience",
        member.status(),
        member.health.most
    )?;
    let scores =
        member.attributes.iter().map(|(name, score)| format!("{:.3} {score}", name.to_string()));
    writeln!(f, "  {}", scores.collect::<Vec<_>>().join("  "))?;
    if let Some(faith) = member.faith {
        writeln!(f, "  Standing: {} ({})", faith.standing(), faith.record)?;
    }
    for gift in intrinsic::sources(member, rules) {
        writeln!(f, "  Had {} {}", gift.intrinsics, gift.origin.describe(rules))?;
    }
    // It is too late to matter, so everything is identified.
    member.pack.items().iter().try_for_each(|&item| {
        let name = Item { secrets: Secrets::default(), ..item }.name(rules);
        writeln!(f, "  - {name}{}", if item.readied { ", readied" } else { "" })
    })
}
