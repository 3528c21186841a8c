# make c, cpp, rust, python or java: builds that starter and tries it on the sample.

CFLAGS = -O2 -Wall
CXXFLAGS = -O2 -Wall -std=gnu++20
ON_SAMPLE = < data/sample/1.in > output.txt && diff -b data/sample/1.ans output.txt && echo "The sample is right."

.PHONY: help c cpp rust python java clean

help:
	@echo "Name your language: make c, make cpp, make rust, make python or make java"

c:
	$(CC) $(CFLAGS) -o solution triples.c -lm
	@./solution $(ON_SAMPLE)

cpp:
	$(CXX) $(CXXFLAGS) -o solution triples.cpp
	@./solution $(ON_SAMPLE)

rust:
	rustc -O --edition 2021 -o solution triples.rs
	@./solution $(ON_SAMPLE)

python:
	@python3 triples.py $(ON_SAMPLE)

java:
	javac -d classes Triples.java
	@java -cp classes Triples $(ON_SAMPLE)

clean:
	rm -rf solution classes output.txt
