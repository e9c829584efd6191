name: Product Owner
monogram: PO
team: Product
