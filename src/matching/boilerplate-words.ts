/** A language's words of funders' prose, by how little they say of a topic. Nouns need only their singular. */
export interface BoilerplateWords {
  /** Of applying and paying. A sentence with several is about the paperwork. */
  procedure: string;
  /** What any call says around its topic. */
  framing: string;
  /** What most calls promise, and a few are about. */
  generic: string;
}

export const BOILERPLATE_WORDS: Record<string, BoilerplateWords | undefined> = {
  en: {
    procedure: `
      accredited acknowledge addendum administrative allowable anticipated appendix applicant appropriation archived
      attachment award awarded awardee bid bidder biographical biosketch brochure budget budgetary citizenship co-pi
      co-principal confidentiality consideration contact contractor cv deadline debarment disbursed disbursement
      dollar due e-mail eligibility eligible email enquiry euro expenditure expense faq fastlane fee fiscal font fy
      grantee grants.gov guidance guide guideline honorarium incomplete indirect ineligible inquiry instruction intent
      investigator invoice justification late letter maximum merit month non-profit nonprofit not-for-profit notification
      notified officer overhead page panel pappg payment pdf pi portal pre-proposal preproposal preliminary proposer
      receipt recipient register registered registration reimbursed reimbursement renewal research.gov resubmission
      reviewed reviewer salary shortlisted signed stipend subaward subcontract submission submit submitted submitting
      supplement supplemental template tender tuition usd waiver webinar website withdrawn
    `,
    framing: `
      accept accepted accepting address addressing agency aim announce announced announcement apply appropriate area
      call colleague consult contribute dear description detail directorate division emphasis emphasize encourage
      encouraged example expect expected focus focused focusing foundation fund funded funder funding goal grant help
      initiative intend intended interest interested invite invited inviting limited look looking need nih nsf objective
      offer office opportunity please pleased priority program programme programmatic project proposal purpose pursue
      refer related relevant request requested require required research researcher rfp seek seeking solicit
      solicitation solicited sought sponsor sponsored strongly support supported supporting synopsis theme topic
      transformative US u.s. welcome welcomed
    `,
    generic: `
      academic access activity additional advance advancing amount annual application assessed assessment availability
      available benefit broad broaden broadening broader capacity career center centre challenge collaboration
      collaborative college commitment committee community competition competitive compliance comply condition conference
      conflict consortium contract cost criterion cutting-edge date deliverable department develop development direct
      discipline dissemination diverse diversity document duration early-career educate education educational effort
      electronic electronically engage engagement enhance equal equipment equity evaluated evaluation excellence
      excellent expert expertise faculty feasibility federal fellowship final form foster full fundamental government
      graduate high-quality higher impact important improve inclusion inclusive individual information innovation
      innovative institute institution institutional intellectual interdisciplinary international knowledge lead leadership
      limit management mentor mentoring milestone minority mission multidisciplinary nation national new novel number
      online open organisation organization outcome outreach participant participate participation partner partnership
      peer period personnel plan policy postdoctoral potential prepare preparation principal procedure process progress
      promote public publication qualified quality receive received regulation report reporting requirement resource
      responsible review science scientific scientist section selected selection senior sharing society staff stakeholder
      state statement strategic strengthen student study subject success successful summary team term timeline total
      track training travel undergraduate underrepresented united university work workforce workshop year
    `,
  },
  fr: {
    procedure: `
      admissible bénéficiaire budget budgétaire candidat candidature clôture comité courriel cv dépense déposé déposée
      déposés déposées déposer dépôt dossier éligibilité éligible euro formulaire frais lauréat limite modalité mois
      montant page pdf porteur recevabilité recevable règlement soumettre soumis soumission subvention versement
    `,
    framing: `
      aap agence anr appel attendu attendue but chercheur encouragé encouragée financé financée financement financer
      lance objectif priorité programme projet proposition recherche souhaite soutenir soutien soutient thématique vise
    `,
    generic: `
      aide collaboration consortium critère date durée équipe établissement évaluation évalué excellence impact innovant
      innovation laboratoire national partenaire partenariat qualité rapport scientifique sélection valorisation
    `,
  },
  es: {
    procedure: `
      beneficiario correo elegibilidad elegible euro formulario gasto importe mes página pdf plazo presupuesto requisito
      solicitante solicitud subvención
    `,
    framing:
      'agencia apoyar apoyo busca convocatoria financiación financiamiento financiar investigación investigador objetivo programa propuesta proyecto',
    generic:
      'ayuda calidad científico colaboración criterio duración entidad equipo evaluación fecha impacto informe innovación institución presentar',
  },
  de: {
    procedure: `
      antrag anträge antragsberechtigt antragsteller antragstellung ausgaben begutachtung bewilligung budget einreichen
      einreichung einzureichen euro formular frist laufzeit monate pdf projektskizze seiten zuwendung
    `,
    framing:
      'aufruf ausschreibung bekanntmachung fördert förderung forschung forschungsvorhaben gefördert programm projekt vorhaben ziel',
    generic:
      'bericht bewertung einrichtung hochschule innovation kooperation kosten kriterien partner qualität wissenschaftlich',
  },
  pt: {
    procedure: `
      beneficiário candidato candidatura despesa elegibilidade elegível euro formulário mês meses orçamento página pdf
      prazo proponente submetida submissão
    `,
    framing:
      'agência apoiar apoio chamada concurso edital financiamento financiar investigação objetivo pesquisa pesquisador programa projeto proposta',
    generic:
      'avaliação científico colaboração critério data duração equipa equipe impacto inovação instituição qualidade relatório',
  },
};
