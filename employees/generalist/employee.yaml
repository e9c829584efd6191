name: Generalist
monogram: GE
