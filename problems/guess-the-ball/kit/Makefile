# make SOURCE=mine.c         builds ./solution from C, C++ or Rust, or classes/ from Java
# make play SOURCE=mine.c    also plays one game on balls.inp; this works for Python too

SOURCE = starter.c
CFLAGS = -O2 -Wall
CXXFLAGS = -O2 -Wall -std=gnu++20

BUILD.c = $(CC) $(CFLAGS) -I. -o solution $(SOURCE) libguess.a -lm
BUILD.cpp = $(CXX) $(CXXFLAGS) -I. -o solution $(SOURCE) libguess.a
BUILD.cc = $(BUILD.cpp)
BUILD.rs = rustc -O --edition 2021 -o solution $(SOURCE)
BUILD.java = javac -d classes $(SOURCE) GuessClient.java
BUILD.py = @true
RUN.java = java -cp classes $(basename $(notdir $(firstword $(SOURCE))))
RUN.py = python3 $(SOURCE)
ENDING = $(suffix $(firstword $(SOURCE)))

.PHONY: solution play clean

solution: $(if $(filter .c .cpp .cc,$(ENDING)),libguess.a)
	$(or $(BUILD$(ENDING)),$(error SOURCE must end in .c, .cpp, .cc, .rs, .java or .py))

play: solution
	python3 play.py $(or $(RUN$(ENDING)),./solution)

# An archive, so that only a program that calls ask_kind or tell gets the library.
libguess.a: guess_client.c guess.h
	$(CC) $(CFLAGS) -c guess_client.c
	$(AR) rcs $@ guess_client.o

clean:
	rm -rf solution libguess.a guess_client.o classes __pycache__
