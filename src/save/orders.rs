//! The members' standing orders, to and from a save's section.

use super::flaw::Checked;
use super::ids::check_distinct;
use super::layout::records::OrdersRecord;
use crate::game::PARTY_SIZE;
use crate::rules::combat::ai::StandingOrders;

type Orders = [StandingOrders; PARTY_SIZE];

pub(super) fn records(orders: &Orders) -> Vec<OrdersRecord> {
    let given = (0..).zip(orders).filter(|(_, it)| **it != StandingOrders::default());
    given
        .map(|(member, it)| OrdersRecord {
            member,
            quick: it.is_quick,
            spares_magic: it.spares_magic,
        })
        .collect()
}

pub(super) fn restore(records: &[OrdersRecord]) -> Checked<Orders> {
    check_distinct(records.iter().map(|record| record.member))?;
    let mut orders = Orders::default();
    for &OrdersRecord { member, quick, spares_magic } in records {
        orders[usize::from(member)] = StandingOrders { is_quick: quick, spares_magic };
    }
    Ok(orders)
}
