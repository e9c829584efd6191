# Its work stays on the board, where a person can change it, so a week of reviews is enough to judge it by.
trainingDays: 7
