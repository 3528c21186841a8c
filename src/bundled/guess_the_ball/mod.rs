//! Guess the Ball.
