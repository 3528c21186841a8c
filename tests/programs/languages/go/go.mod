module example.org/homework

go 1.99.0
