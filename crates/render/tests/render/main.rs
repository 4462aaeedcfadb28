//! Pictures drawn on a real adapter, held against what physics and geometry say they should be.

mod culling;
mod lighting;
mod props;
mod studio;
mod uploads;
mod views;
