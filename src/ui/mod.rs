//! Playing by hand: one stepwise session, its records, and the terminal and browser front ends that drive it.
