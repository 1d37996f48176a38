/** Calls with no topic, written by a language model for this benchmark. Nobody should fit them. */
export const BOILERPLATE_CALLS = [
  `Proposals must be submitted electronically by 5 p.m. local time on the due date. Late submissions will be returned
   without review. Each proposal must include a budget justification, biographical sketches and a data management plan.`,
  `The Foundation invites innovative, transformative research proposals that advance knowledge and benefit society.
   Interdisciplinary collaborations and partnerships with industry are strongly encouraged.`,
  `Eligible applicants are accredited institutions of higher education and non-profit organizations. Awards of up to
   $500,000 over three years are anticipated, subject to the availability of funds. Cost sharing is not required.`,
  `All applications will undergo peer review. Reviewers will assess intellectual merit, broader impacts, the feasibility
   of the approach, the qualifications of the team and the adequacy of resources. Decisions are final.`,
  `We are committed to broadening participation and welcome applications from early-career researchers and from members
   of underrepresented groups. Projects should include training and mentoring of students and a plan for dissemination.`,
  `The City reserves the right to reject any or all responses. Questions should be sent in writing to the purchasing
   office. The selected contractor shall carry insurance and comply with all applicable laws and regulations.`,
  `Funding opportunity. See the website for details, or contact the program officer for more information.`,
  `Grantees must submit annual progress reports and a final report describing results, outcomes and publications.
   Results must be made openly available. Methods, models and data should be described clearly and evaluated rigorously.`,
  `Les dossiers de candidature doivent être déposés avant la date limite. Les projets seront évalués par un comité
   scientifique. Le montant de l'aide ne peut dépasser 200 000 euros pour une durée de 36 mois.`,
  `This programme supports high-quality basic and applied research in all areas of science and engineering. The goal is
   to develop new methods, tools and approaches that address important problems and improve our understanding.`,
];
