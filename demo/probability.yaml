# Model-written sample content.
quiz_name: Probability Traps
questions:
  - question: A fair coin has landed heads five times in a row. What is the chance of heads on the next toss?
    choices: [1/64, 1/6, 1/2, 5/6]
    answer: 1/2
    category: Independence
    explanation: The coin has no memory. 1/64 was the chance of six heads before the first toss.

  - question: Two fair dice are thrown. Which total is the most likely?
    choices: [6, 7, 8, 12]
    answer: 7
    category: Counting
    explanation: Six of the 36 outcomes add up to 7. Five add up to 6, and five to 8.

  - question: >-
      One person in 1,000 has a disease. A test finds every case, but also flags 5 % of healthy people.
      Someone picked at random tests positive. About how likely is it that they are ill?
    choices: [2 %, 20 %, 50 %, 95 %]
    answer: 2 %
    category: Conditioning
    explanation: Among 1,000 people the test flags the one who is ill and about 50 who are not, so 1 in 51.
    important: true

  - question: How many people must be in a room before it is more likely than not that two share a birthday?
    choices: [23, 57, 183, 366]
    answer: 23
    category: Counting
    explanation: Twenty-three people make 253 pairs, and each pair is a chance for a match.

  - question: >-
      A prize is behind one of three doors, and you pick one. The host, who knows where the prize is, always opens
      another door that has nothing behind it and offers you the third. How often does switching win?
    choices: [1/3, 1/2, 2/3]
    answer: 2/3
    category: Conditioning
    explanation: Switching wins exactly when your first pick was wrong, which it is two times in three.

  - question: Two events are independent, and each has a probability of 1/2. Which statements are true?
    choices:
      - Both happen with probability 1/4
      - At least one happens with probability 3/4
      - One of them is certain to happen
      - They cannot happen together
    answer:
      - Both happen with probability 1/4
      - At least one happens with probability 3/4
    category: Independence
    explanation: Think of two coins. Of the four outcomes, one has two heads and three have at least one.
