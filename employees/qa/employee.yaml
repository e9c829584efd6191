name: QA Engineer
monogram: QA
team: QA
