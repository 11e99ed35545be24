module example.com/downstream

go 1.27.0
