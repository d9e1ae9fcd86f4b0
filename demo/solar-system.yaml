# Model-written sample content.
quiz_name: The Solar System
questions:
  - question: Which planet has the hottest surface?
    choices: [Mercury, Venus, Mars]
    answer: Venus
    category: Planets
    explanation: Its thick carbon dioxide traps heat, and holds the surface at about 465 °C by day and by night.
    choice_explanations:
      A: Mercury is nearer the Sun, but has almost no air to keep the heat in.

  - question: What causes the Earth's seasons?
    choices:
      - Its changing distance from the Sun
      - The tilt of its axis
      - Changes in the Sun's brightness
      - The pull of the Moon
    answer: The tilt of its axis
    category: Earth and Moon
    explanation: The hemisphere that leans toward the Sun gets longer days and steeper light.
    choice_explanations:
      A: The Earth is nearest the Sun in early January, in the northern winter.

  - question: Which of these planets have rings?
    choices: [Jupiter, Saturn, Mars, Neptune]
    answer: [Jupiter, Saturn, Neptune]
    category: Planets
    explanation: All four giant planets have rings, though only Saturn's are bright.

  - question: About how long does sunlight take to reach the Earth?
    choices: [8 seconds, 8 minutes, 8 hours, 8 days]
    answer: 8 minutes
    category: The Sun
    explanation: It covers 150 million km at 300,000 km a second, which takes 500 seconds.

  - question: Why does the Moon always show us the same face?
    choices:
      - It does not turn on its axis at all
      - It turns once in each orbit
      - It turns once in each Earth day
    answer: It turns once in each orbit
    category: Earth and Moon
    explanation: Tides raised by the Earth slowed its spin until the spin matched the orbit.

  - question: In which phase is the Moon during an eclipse of the Sun?
    choices: [New, First quarter, Full, Last quarter]
    answer: New
    category: Earth and Moon
    explanation: It stands between us and the Sun, so its lit half faces away from us.

  - question: Which is the largest moon in the solar system?
    choices: [Titan, Europa, Ganymede, Triton]
    answer: Ganymede
    category: Planets
    explanation: Jupiter's Ganymede is wider than the planet Mercury. Saturn's Titan comes second.

  - question: ما أكبر كوكب في المجموعة الشمسية؟
    choices: [زحل, المشتري, الأرض]
    answer: المشتري
    category: Planets
    explanation: This asks for the largest planet, in Arabic. It is Jupiter.
