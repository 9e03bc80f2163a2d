//! Tests of the rules and the game that need loaded content, and so cannot live beside them.
//!
//! Expected values are the manual's unless a test's comment or `docs/players/rules.md`
//! calls them ours.

mod fixture;

mod allies;
mod animation;
mod arenas;
mod battle_keys;
mod bestiary;
mod blows;
mod camp;
mod characters;
mod chores;
mod cleric_spells;
mod conditions;
mod depths;
mod effects;
mod encounters;
mod ground;
mod health;
mod invariants;
mod items;
mod journal;
mod locks;
mod mage_spells;
mod mods;
mod monster_powers;
mod narration;
mod places;
mod proof;
mod quick;
mod random_keys;
mod real_time;
mod resuming;
mod roles;
mod shops;
mod story;
mod story_errors;
mod tables;
mod tactics;
mod traps;
mod travel;
mod turns;
mod views;
